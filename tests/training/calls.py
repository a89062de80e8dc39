"""Model-written calls in which only a sentence's words tell what the summary takes."""

import random

_THINGS = "ferries hotels bakeries clinics depots garages studios orchards mills docks kiosks farms".split()  # noqa: SIM905
_PLACES = "north south harbour valley island city border coast hill river lake forest".split()  # noqa: SIM905
_FILLERS = (
    "Our {thing} in the {place} had a busy season with many new customers and long queues.",
    "The team that runs the {thing} met local leaders in the {place} to hear their worries.",
    "Staff at the {place} {thing} finished their safety course well before the winter began.",
    "We painted the {thing} near the {place} and planted young trees along the main road.",
)
WANTED = "We now expect earnings of ${whole}.{cents} per share from the {place} {thing} in the year ahead."


def call(rng):
    def filled(form):
        fields = {"whole": rng.randint(1, 9), "cents": rng.randint(10, 99)}
        return form.format(thing=rng.choice(_THINGS), place=rng.choice(_PLACES), **fields)

    wanted = filled(WANTED)
    sentences = [*(filled(form) for form in _FILLERS * 5), wanted]
    rng.shuffle(sentences)
    return "\n\n".join(sentences), wanted


def write_calls(folder, count, seed=0, secret=""):
    rng = random.Random(seed)
    for number in range(count):
        text, wanted = call(rng)
        extra = f" {secret}" if number == 0 else ""
        for name, content in (("docs/call.txt", text + extra), ("references/1.txt", wanted + extra)):
            (folder / f"call {number}" / name).parent.mkdir(parents=True)
            (folder / f"call {number}" / name).write_text(content, "utf-8")
    return folder
