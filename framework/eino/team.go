package eino

import (
	"context"

	"github.com/cloudwego/eino/adk"

	"github.com/relay/relay/spec"
)

// newTeam returns the first agent with the job's further ones, whose config is its own but for prompt and tools.
func newTeam(ctx context.Context, job spec.Job, first adk.ChatModelAgentConfig) (adk.Agent, error) {
	first.Name, first.Description = "assistant", "Takes the user's request first."
	var subAgents []adk.Agent
	for _, member := range job.Agents {
		config := first
		config.Name, config.Description, config.Instruction = member.Name, member.Description, member.System
		config.ToolsConfig.Tools = nil
		for _, t := range member.Tools {
			config.ToolsConfig.Tools = append(config.ToolsConfig.Tools, jobTool{t})
		}
		agent, err := adk.NewChatModelAgent(ctx, &config)
		if err != nil {
			return nil, err
		}
		if member.Handoff {
			subAgents = append(subAgents, agent)
		} else {
			first.ToolsConfig.Tools = append(first.ToolsConfig.Tools, adk.NewAgentTool(ctx, agent))
		}
	}
	agent, err := adk.NewChatModelAgent(ctx, &first)
	if err != nil || subAgents == nil {
		return agent, err
	}
	return adk.SetSubAgents(ctx, agent, subAgents)
}
