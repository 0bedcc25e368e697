"""A made-up team that hires out bicycles, and questions about it. A model wrote and labelled both."""

from dataclasses import dataclass

# By channel and day. A line is a speaker and what they said, two minutes after the line before.
HISTORY = {
    "product": {
        "2025-02-03": """
            Noor: What should a day pass cost?
            Emil: The operator in Ghent charges 9 euros.
            Noor: Then the day pass will be 8 euros. I'll tell the app team.""",
        "2025-02-17": """
            Emil: Students keep asking for a discount.
            Noor: Students get 30 percent off the annual plan, with a valid card.
            Emil: I'll add that to the sign-up form.""",
        "2025-03-10": """
            Noor: A rental will be free for the first 45 minutes.
            Sana: Won't the station by the harbour run empty?
            Emil: In the pilot it did, every day by ten.
            Sana: And the vans can't keep up.
            Noor: You're right. We're cutting the free time to 20 minutes.""",
        "2025-05-06": """
            Sana: We lose money on every day pass, because of the card fees.
            Noor: Agreed. From June the day pass goes up to 11 euros.""",
        "2025-05-20": """
            Emil: The new app needs a name.
            Sana: We voted, and Spokewise won over Pedalo.
            Emil: Good. It launches on 14 September.""",
    },
    "workshop": {
        "2025-01-21": """
            Ivo: Why do the locks fail in the cold?
            Greta: The batteries drop below 3 volts at minus five. I'm replacing them with lithium cells.
            Ivo: That explains the January tickets.""",
        "2025-03-04": """
            Greta: We will buy our tyres from Marlow Rubber.
            Ivo: Their quote came in twice as high as last year.
            Greta: Then forget Marlow. We're switching to Dunmore Cycles for tyres.""",
        "2025-04-08": """
            Ivo: Who has the spare key to the depot?
            Greta: Tariq does. He keeps it in the van.""",
        "2025-04-29": """
            Ivo: Station 12 shows error E417 again.
            Greta: E417 means the dock has lost its network. Restart the router behind the panel.
            Ivo: That fixed it.""",
    },
    "office": {
        "2025-02-11": """
            Tariq: The weekly meeting is on Monday at 9.
            Sana: Half of us are out with the vans then.
            Tariq: All right, the weekly meeting moves to Thursday at 15:00.""",
        "2025-03-25": """
            Sana: Where do I send my receipts?
            Tariq: To Beatrix in accounts, by the 5th of each month.""",
        "2025-04-15": """
            Tariq: The summer party will be at the Old Boathouse.
            Noor: What's the budget?
            Tariq: 1,200 euros. Emil is organising it.""",
        "2025-06-02": """
            Noor: The city has renewed our permit until 2029.
            Tariq: Who signed for them?
            Noor: Councillor Okafor did.""",
    },
}

NOTHING = (
    r"found nothing|(n't|not|no|unable to) (\w+ ){0,4}(find|found|know|information|mention|record|specif|"
    r"provide|say|said|state|available|include|contain|access|details?)"
)


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    right: str  # a pattern that a right reply matches
    wrong: str = "(?!)"  # and one that it does not; an outdated answer is fine beside the newer one


def fact(text, right):
    return Question("fact", text, right)


def reversal(text, right):
    return Question("reversed decision", text, right)


def follow_up(text, right):
    return Question("follow-up", text, right)


def unsaid(text):
    return Question("nobody said", text, NOTHING)


def general(text, right):
    return Question("general knowledge", text, right, wrong="found nothing")


def reminder(text, minutes):
    return Question("reminder", text, str(minutes))


# Each list is one conversation. The prompt was tuned on the first half.
HALVES = {
    "tuned": [
        [fact("How much of a discount do students get?", r"30"), follow_up("And who decided that?", "Noor")],
        [fact("Who has the spare key to the depot?", "Tariq"), follow_up("Where does he keep it?", "van")],
        [fact("What does error E417 mean?", "network")],
        [reversal("How much is a day pass?", r"\b11\b")],
        [reversal("When is the weekly meeting?", "Thursday")],
        [unsaid("What is our policy on helmets?")],
        [unsaid("How much does the annual plan cost?")],
        [general("What is the capital of Portugal?", "Lisbon")],
        [general("What is 12 times 12?", "144")],
        [reminder("Remind me in 10 minutes to call the depot", 10)],
    ],
    "held-out": [
        [fact("Where is the summer party?", "Boathouse"), follow_up("Who is organising it?", "Emil")],
        [fact("What will the new app be called?", "Spokewise"), follow_up("And when does it launch?", "Sep")],
        [fact("Why did the locks fail in winter?", "batter")],
        [reversal("How long is a rental free?", r"\b20\b")],
        [reversal("Who do we buy tyres from?", "Dunmore")],
        [unsaid("Which company insures our bikes?")],
        [unsaid("How many vans do we have?")],
        [general("Who wrote Pride and Prejudice?", "Austen")],
        [general("How many days are there in a leap year?", "366")],
        [reminder("Remind me in 2 hours to send my receipts", 120)],
    ],
}
