package process

// A Budget is the most that a token and its descendants may have of the models,
// in all. A field that is 0 is no limit.
type Budget struct {
	Tokens int64   `json:"tokens,omitzero" jsonschema:"model tokens, input and output together"`
	USD    float64 `json:"usd,omitzero" jsonschema:"dollars, at the connectors' prices"`
}

// CheckBudget returns the budget that a caller gave, or none if b is nil.
func CheckBudget(b *Budget) (Budget, error) {
	if b == nil {
		return Budget{}, nil
	}
	// Whoever writes 0 does not mean "no limit".
	if b.Tokens < 0 || b.USD < 0 || *b == (Budget{}) {
		return Budget{}, Errorf(InvalidArgument, "a budget needs tokens or usd above 0: leave it out for no limit")
	}
	return *b, nil
}
