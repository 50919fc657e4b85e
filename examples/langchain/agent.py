"""A LangChain agent that answers one question. service.py serves the same agent.

It needs: pip install langchain==1.7.1 langchain-openai==1.8.11
"""

from langchain.agents import create_agent


def get_weather(city: str) -> str:
    """Return the weather in a city."""
    return f"It is 18 C and sunny in {city}."


def get_season() -> str:
    """Return the current season."""
    return "It is spring."


agent = create_agent("openai:gpt-4o-mini", tools=[get_weather, get_season])


def answer(question: str) -> str:
    state = agent.invoke({"messages": [{"role": "user", "content": question}]})
    return state["messages"][-1].text


if __name__ == "__main__":
    print(answer("What should I wear in Paris?"))
