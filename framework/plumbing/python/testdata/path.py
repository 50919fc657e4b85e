from plumbing import Adapter, Facts, serve

serve(__file__, Facts(name="test", adapters={"chat": Adapter("Model")}))
