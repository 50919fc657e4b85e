format: 1
class: standard
ordinary: true
about: A tool returns an empty string.
good: Still sends a result for the call.
evidence:
  grade: documented
control: one-call
prompt: Look for unicorns.
tools:
  - name: search
    description: Search the notes.
    parameters:
      type: object
      properties:
        query: {type: string}
      required: [query]
    result: ""
answer: Nothing was found.
turns:
  - calls:
      - {name: search, arguments: {query: unicorns}}
