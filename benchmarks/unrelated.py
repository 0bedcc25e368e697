"""Everyday requests that have nothing to do with a programming help channel. A model wrote them."""

REQUESTS = """
Remind me in 10 minutes to water the beans
Write a haiku about autumn rain
What's a good recipe for dinner tonight?
Tell me a joke
How many ounces are in a pound?
Translate "good morning, how did you sleep" into Italian
What is the capital of Mongolia?
Can you suggest a birthday present for my sister?
How long should I boil an egg?
Draft a short email asking my landlord to fix the heating
What should I pack for a weekend of hiking?
Who won the football world cup in 2018?
Give me three ideas for a team lunch
How do I get a red wine stain out of a shirt?
What is 15% of 240?
Recommend a good film for a rainy evening
How much sleep does a teenager need?
Plan a two-day trip to Lisbon
What's the weather usually like in April?
Write a thank-you note to my neighbour for feeding the cat
Why is the sky blue?
I have a headache, what can I do about it?
How do I care for a fiddle leaf fig?
Summarise the plot of Hamlet in two sentences
What are some good stretches for lower back pain?
Is it safe to freeze cooked rice?
Help me name my new puppy
How far is the moon from the earth?
Make me a shopping list for pancakes
What time is it in Tokyo right now?
Explain how a mortgage works
Suggest a podcast about history
How do I change a flat bicycle tyre?
What's the difference between a latte and a flat white?
Write a toast for my brother's wedding
When is the best time to plant tomatoes?
Convert 72 degrees Fahrenheit to Celsius
I'm feeling a bit down today, cheer me up
Which houseplants are poisonous to cats?
How do I ask my manager for a raise?
Give me a riddle for a seven-year-old
What should I wear to a job interview?
How many calories are there in a banana?
Write an out-of-office message for next week
Who painted the Girl with a Pearl Earring?
What are the rules of backgammon?
Is coffee bad for you?
Set a reminder for Friday to call the dentist
What's a polite way to decline a dinner invitation?
How do I train for my first half marathon?
""".strip().splitlines()
