from plumbing import Adapter, Facts, serve

serve(
    __file__,
    Facts(
        name="handrolled-py",
        constructor="a for loop",
        adapters={"chat": Adapter("urllib.request")},
        no_memory=(
            "its loop blocks a thread, which Python cannot cancel, so a stopped prompt would run on beside the "
            "next"
        ),
        streaming="each content delta",
        features={"overlap": "one function for all, on a thread each"},
        lacks=dict.fromkeys(
            ("approval", "restart", "handoff", "agent-tool", "nested-approval"),
            "a plain loop has none",
        ),
        note="The plain loop of handrolled, in Python. urllib opens a connection for each request.",
    ),
)
