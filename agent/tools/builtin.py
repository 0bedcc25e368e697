"""The tools that need no set-up."""

from agent.tools.clock import current_time
from agent.tools.files import open_file
from agent.tools.history import read_channel, search_history
from agent.tools.memory import forget_fact, remember
from agent.tools.reminders import cancel_reminder, list_reminders, set_reminder, set_task

TOOLS = (
    current_time,
    remember,
    forget_fact,
    search_history,
    read_channel,
    open_file,
    set_reminder,
    set_task,
    list_reminders,
    cancel_reminder,
)

FACTS = frozenset({remember.name, forget_fact.name})

ERRANDS = FACTS | {tool.name for tool in (set_reminder, set_task, list_reminders, cancel_reminder)}

SAVING = frozenset({remember.name, set_reminder.name, set_task.name})
LOOKING = frozenset({search_history.name, read_channel.name, current_time.name})  # these change nothing

READ_ONLY = LOOKING | {open_file.name, list_reminders.name, "web_search", "read_page"}

OWN_BUDGET = frozenset({read_channel.name})  # `tools.max_result_chars` does not cut these

# These can return one person's or another thread's data, so their calls leave the window after the turn.
PRIVATE = frozenset(tool.name for tool in TOOLS if tool is not current_time)
