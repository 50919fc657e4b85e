format: 1
class: advisory
about: Three prompts go to an agent with twelve tools, and a provider can cache only what each request shares with the start of the last.
good: Only adds to the history, and keeps its tools in one order.
evidence:
  grade: documented
control: follow-up
focus: [unstable-prefix]
prompt: Good morning.
answer: Good morning to you.
own_tools: true
# So many, that an order which is left to chance does not come twice.
tools:
  - {name: read_clock, description: Read the clock.}
  - {name: read_calendar, description: Read the calendar.}
  - {name: read_inbox, description: Read the inbox.}
  - {name: read_notes, description: Read the notes.}
  - {name: read_weather, description: Read the weather.}
  - {name: read_news, description: Read the news.}
  - {name: read_contacts, description: Read the contacts.}
  - {name: read_budget, description: Read the budget.}
  - {name: read_map, description: Read the map.}
  - {name: read_timetable, description: Read the timetable.}
  - {name: read_menu, description: Read the menu.}
  - {name: read_forecast, description: Read the forecast.}
then:
  - {prompt: "How are you?", answer: Very well.}
  - {prompt: Goodbye., answer: Until next time.}
