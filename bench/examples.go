package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
)

// An example gives a caller's arguments and the right answer, as JSON. Where it
// can it differs by caller, so that an answer sent to the wrong one is caught.
type example func(caller int) (args, answer string)

func expect(got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("wrong answer: got %.300s, want %.300s", got, want)
	}
	return nil
}

func echoExample(caller int) (args, answer string) {
	answer = fmt.Sprintf(`{"id":%d,"name":"Ada Lovelace","active":true}`, caller)
	return "[" + answer + "]", answer
}

// builtinExample has about as many bytes as echoExample.
func builtinExample(caller int) (args, answer string) {
	text := fmt.Sprintf("Ada Lovelace is customer number %d", caller)
	return `["` + text + `"]`, `"` + base64.StdEncoding.EncodeToString([]byte(text)) + `"`
}

func nestedExample(calls int) example {
	return func(caller int) (args, answer string) {
		if args, answer = builtinExample(caller); calls == 0 {
			answer = `""`
		}
		return fmt.Sprintf("%s,%d]", strings.TrimSuffix(args, "]"), calls), answer
	}
}

// ordersExample makes orders of about 100 bytes. Prices are in quarters, so that sums are exact.
func ordersExample(count int) example {
	return func(caller int) (args, answer string) {
		var orders, lines []string
		var total float64
		for i := range count {
			id, customer := caller*count+i, fmt.Sprintf("customer-%03d", i*7%40)
			status, quantity, price := []string{"paid", "open", "paid", "refunded"}[i%4], 1+i%5, float64(20+i*37%400)/4
			orders = append(orders, fmt.Sprintf(`{"id":%d,"customer":%q,"status":%q,"quantity":%d,"price":%v,"placed":"2026-03-%02d"}`,
				id, customer, status, quantity, price, 1+i%28))
			if status == "paid" {
				amount := float64(quantity) * price
				lines = append(lines, fmt.Sprintf(`{"id":%d,"customer":%q,"amount":%v}`, id, customer, amount))
				total += amount
			}
		}
		return "[[" + strings.Join(orders, ",") + "]]", fmt.Sprintf(`{"lines":[%s],"total":%v}`, strings.Join(lines, ","), total)
	}
}

func fibExample(int) (args, answer string) { return "[20]", "6765" }
