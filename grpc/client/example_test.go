package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/yaogate/yaogate/grpc/client"
)

func Example() {
	c, err := client.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	info, err := c.Run(context.Background(), "system.Info")
	fmt.Println(string(info), err)

	result, err := c.Stream(context.Background(), "shell.Run", func(chunk json.RawMessage) error {
		fmt.Println(string(chunk))
		return nil
	}, map[string]any{"command": "ls", "args": []string{"-l"}})
	fmt.Println(string(result), err)
}

func ExampleClient_Heartbeat() {
	c, err := client.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	ctx, stop := context.WithCancelCause(context.Background())
	go func() { stop(c.Heartbeat(ctx, 0, nil)) }()

	<-ctx.Done() // the sandbox's work goes here, under ctx
	if errors.Is(context.Cause(ctx), client.ErrShutdown) {
		fmt.Println("told to stop")
	}
}
