# yaml-language-server: $schema=config.schema.json
#
# Every key is optional: remove the "# " before one to set it. These are the common ones, and
# docs/settings.md has them all. Tokens and keys go in .env; see .env.example.

# With neither OPENAI_API_KEY nor a base_url, the embedded model answers. See docs/models.md.
model:
  # provider: anthropic                   # or google, azure; unset: OpenAI, or base_url
  # name: gpt-6-luna
  # base_url: http://localhost:11434/v1   # Ollama, vLLM, OpenRouter, DeepSeek, ...
  # timeout: 60                           # seconds to wait for the model's next words
  # fallback: gpt-5                       # asked when retries run out

# More models, for `!model` and `places`.
models:
  # smart: {name: gpt-5}

conversation:
  # system_prompt: You are the assistant of a beekeeping club. Answer briefly.
  # window_tokens: 8000     # recent messages; older ones go to the summary and stay searchable
  # context_messages: 20    # talk since the last turn that a mention brings along; 0 for none
  # timezone: Europe/Oslo   # for people who have not given theirs

# For channels whose archive is on, by `places` or `!archive on`. See docs/archive.md.
archive:
  # backfill_days: 365   # unset: a channel's whole past is read

# Folders, files and sites to answer from. See docs/knowledge.md.
knowledge:
  # handbook: {path: handbook}
  # docs: {url: "https://docs.example.org/"}

search:
  # language: english              # whose word endings are ignored
  # embeddings: {enabled: false}   # no semantic search: match words only

# Web search, MCP servers and your own tools. See docs/tools.md.
tools:
  # read_pages: true
  # searxng_url: http://localhost:8080

storage:
  # url: sqlite:///data/threadkeep.db   # or postgresql://..., or memory://
  # retention_days: 365                 # unset: messages are kept for ever

discord:
  # replies: channel        # or thread: a mention opens a thread
  # member_role: Verified   # on a server that gates its channels behind a role

slack:
  # replies: channel

# Overrides for a platform, server, channel, thread or DM, by its id.
places:
  # "123456789012345678": {respond: always, model: default}
  # C0123456789: {archive: true}   # keep every message, and search it from other channels

access:
  # admins: ["discord:123456789012345678"]   # besides each platform's own
  # dms: allowed                             # or admins, or nobody

limits:
  # messages_per_minute: 20           # for each person; 0 for no limit
  # daily_tokens_per_person: 200000   # unset: no limit

log:
  # level: info
  # format: text   # or json

# Serves /healthz, /readyz and /metrics, and with CONSOLE_PASSWORD also /console/.
http:
  # port: 8321
