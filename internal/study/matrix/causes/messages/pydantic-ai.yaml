- title: It takes text for the answer when the stop reason announces a call
  scenarios: [messages-tool-use-without-call]
  where: _agent_graph.py:7673-7675
  why: A reply with text and no call ends the run. Its finish reason, tool_call, is not compared with what it holds.
  avoid: An after_model_request hook can raise when the finish reason announces a call that is not there.
