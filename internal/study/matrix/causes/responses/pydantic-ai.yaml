- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: _agent_graph.py:7363-7364
  why: All text parts are joined. The phase is kept only in each part's provider_details.
