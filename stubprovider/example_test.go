package stubprovider_test

import (
	"context"
	"fmt"
	"log"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/relay/relay/stubprovider"
)

func Example() {
	server := stubprovider.Start(
		stubprovider.Call("get_weather", `{"city":"Paris"}`),
		stubprovider.Text("It is sunny."),
	)
	defer func() { _ = server.Close() }()

	client := openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("any"))
	params := openai.ChatCompletionNewParams{
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Weather?")},
	}
	for {
		reply, err := client.Chat.Completions.New(context.Background(), params)
		if err != nil {
			log.Fatal(err)
		}
		message := reply.Choices[0].Message
		if len(message.ToolCalls) == 0 {
			fmt.Println(message.Content)
			break
		}
		params.Messages = append(params.Messages, message.ToParam(),
			openai.ToolMessage("18 C", message.ToolCalls[0].ID))
	}
	fmt.Println(server.Requests()[1].Messages[2].Content)
	// Output:
	// It is sunny.
	// 18 C
}
