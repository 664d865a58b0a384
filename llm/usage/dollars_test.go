package usage

import "testing"

func TestDollarsHaveNoExponent(t *testing.T) {
	for usd, want := range map[float64]string{4.5e-6: "$0.0000045", 0.30000000000000004: "$0.3", 2e6: "$2000000"} {
		if got := dollars(usd); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
