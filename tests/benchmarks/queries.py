"""Model-written queries for the MultiLing topics, which have none. They were written from the headlines.

Each topic has a narrative query on the whole of it, and narrow questions with a word that marks the
headlines of the articles that answer them.
"""

QUERIES = {
    "M000": (
        "Indian Ocean tsunami. Describe the scale of the disaster and its effects on the population. What "
        "aid has been given by governments, organizations and individuals?",
        {"Why did more women die than men?": "imbalance", "What did artists do to help?": "auction"},
    ),
    "M001": (
        "London bombings of July 2005. Trace the police investigation, including arrests and trials of "
        "suspects. How have survivors and the public responded?",
        {"What do survivors want?": "survivors", "Who was extradited from Italy?": "italy"},
    ),
    "M002": (
        "British sailors held by Iran. Describe the circumstances of their capture and release. What were "
        "the reactions of the governments involved, and what problems were later identified?",
        {
            "What position did the European Union take?": "union",
            "What failings did the inquiries find?": "identified",
        },
    ),
    "M003": (
        "The 2007 Tour de France. Follow the progress of the race and identify the winners. Include "
        "information on doping scandals and other incidents.",
        {"Were there bombs on the route?": "explosives", "Why did Rasmussen leave?": "rasmussen"},
    ),
    "M004": (
        "Bali climate conference. What were the goals of the talks, and which countries disagreed over "
        "emission targets? Discuss the outcome and opinions about it.",
        {"What was proposed for forests?": "forest", "What did Al Gore say?": "gore"},
    ),
    "M005": (
        "Earthquakes in Chile. Give details of the earthquake, its aftershocks and the damage caused. What "
        "steps have been taken towards reconstruction?",
        {"How is Lolol being rebuilt?": "lolol", "What did the mayors discuss?": "mayors"},
    ),
    "M006": (
        "Haiti earthquake. Describe the destruction and the number of casualties. What difficulties have "
        "rescue and relief efforts faced, and what other developments followed?",
        {
            "Why were the missionaries arrested?": "child",
            "What happened to medical evacuations?": "evacuations",
        },
    ),
    "M007": (
        "Abuse at Abu Ghraib prison. What evidence of mistreatment has been made public? Identify the "
        "soldiers and officers who were charged, and note the verdicts and sentences.",
        {"How were dog handlers punished?": "dog", "What does Human Rights Watch allege?": "watch"},
    ),
    "M008": (
        "Loss of Air France Flight 447. Describe the disappearance of the aircraft and the search for "
        "wreckage, bodies and recorders. What causes have been suggested?",
        {"Who is paying to look for the black boxes?": "funding", "What did the autopsies show?": "broke up"},
    ),
    "M009": (
        "Beijing Olympic Games. Discuss the torch relay and the protests and controversies that surrounded "
        "the Games. Describe the opening and closing ceremonies.",
        {"What was faked?": "faked", "What happened in Paris?": "paris"},
    ),
}
