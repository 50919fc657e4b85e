package relay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/relay/relay"
	einoreact "github.com/relay/relay/framework/eino-react"
	"github.com/relay/relay/handrolled"
)

func ExampleCompare() {
	runs, err := relay.Compare(context.Background(), "text-before-call", relay.Options{Stream: true}, handrolled.Path, einoreact.Path)
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range runs {
		fmt.Println(run.Path, run.Verdict, len(run.ToolCalls))
	}
	if last := runs[1]; last.Verdict == relay.Silent && last.Findings[0].Code == relay.LostCall {
		fmt.Println("it lost a call, and reported success")
	}
	// Output:
	// handrolled pass 1
	// eino-react silent 0
	// it lost a call, and reported success
}
