- title: It takes text for the answer when the stop reason announces a call
  scenarios: [messages-tool-use-without-call]
  where: _agent_graph.py:6867-6869
  why: A reply with text and no call ends the run. Its finish reason, tool_call, is not compared with what it holds.
  avoid: An after_model_request hook can raise when the finish reason announces a call that is not there.
- title: It runs calls whatever the stop reason
  scenarios: [messages-schema-enforcement-failed]
  where: models/anthropic/_response.py:26
  why: A stop reason that is not in this table becomes no finish reason, and the calls of the reply run.
  avoid: An after_model_request hook can raise on calls that come with no finish reason.
