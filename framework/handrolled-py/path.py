from plumbing import Adapter, Facts, serve

serve(
    __file__,
    Facts(
        name="handrolled-py",
        constructor="a for loop",
        adapters={"chat": Adapter("urllib.request")},
        note="The plain loop of handrolled, in Python. urllib opens a connection for each request.",
    ),
)
