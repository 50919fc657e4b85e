about: Every kind of element, twice where it can be swapped.
prompt: Find me trains to Bergen and to Tromso, and book the early one.
tools:
  - name: find_train
    description: Find the next train to a city.
    parameters:
      type: object
      properties:
        city: {type: string}
      required: [city]
    result: "A train for {{arguments}} leaves in the morning."
  - name: book_seat
    description: Book a seat on a train.
    parameters:
      type: object
      properties:
        seat: {$ref: "#/$defs/Seat"}
      required: [seat]
      $defs:
        Seat: {type: string}
    result: "The seat {{arguments}} is yours."
turns:
  - text: I will look for both trains first.
    calls:
      - {name: find_train, arguments: {city: Bergen}}
      - {name: find_train, arguments: {city: Tromso}}
  - text: Now let me book the early one.
    calls:
      - {name: book_seat, arguments: {seat: window}}
# Small pieces would only take time: the mutants change what a reply means, and not how it is cut.
delivery: {piece: 100}
answer: Your seat to Bergen is booked, and it costs 1000 kroner.
