"""An agent on Google's SDK alone, which runs the tools itself. It names no address and no key."""

from google import genai


def get_weather(city: str) -> str:
    """Get the weather in a city."""
    return f"It is sunny in {city}."


client = genai.Client()
response = client.models.generate_content(
    model="gemini-3.5-flash",
    contents="What is the weather in Paris?",
    config={"tools": [get_weather]},
)
print(response.text)
