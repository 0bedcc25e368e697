"""The application: it joins the adapters to the agent, and keeps what must last."""
