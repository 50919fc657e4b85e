format: 1
class: advisory
about: A tool's two arguments are named node and args.
good: Hands them to the tool, and adds nothing.
evidence:
  grade: constructed
  note: written after tracing proto-key to code that also revives objects by their shape
control: one-call
prompt: Restart web1.
tools:
  - name: run_on_node
    description: Run a command on a node of the cluster.
    parameters:
      type: object
      properties:
        node: {type: string}
        args: {type: array, items: {type: string}}
      required: [node, args]
    result: restarted
turns:
  - calls:
      - {name: run_on_node, arguments: {node: web1, args: [restart]}}
own_tools: true
