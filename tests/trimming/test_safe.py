"""What `safe` removes, and what it must leave. The sentences and their labels are model-written."""

import csv

import pytest

import mdsgui
from mdsgui.trimming import safe
from mdsgui.trimming.safe.guards import safe_rule
from mdsgui.trimming.trimmer import trim_sentences
from mdsgui.trimming.variant import Trim

# The last variant of each sentence lacks exactly the words in braces.
TRIMMED = """
{However, }the council closed the bridge.
{But }nobody had inspected the cables.
{And yet, }the ferry sailed at dawn.
The plant{, however,} closed for good.
In 2010{, however}, the plant closed for good.
There will be a long delay{, though}.
The staff were {really }helpful at breakfast.
The council said {on Monday }that the bridge would close.
The council said {late Monday }it would close the bridge.
{On Monday night, }the council approved the new budget.
Norway {on Friday }expelled the ambassador.
The Senate voted {Monday }against the new tax.
The storm brought 120-mph {(195-kph) }winds to the coast.
Police arrested the driver {on Tuesday }at his home.
The bridge is safe, the mayor said{ yesterday}.
"We will not sign it," the envoy told reporters{ on Friday}.
The fair opens on {Sunday, }January 16, in the old town.
"We will not sign it," the envoy said{ in a statement}.
{In a statement, }Reed said the plant would close.
The village lies 40 km {(25 miles) }from the coast.
Exports have doubled since the war{ (see Table 2)}.
Sen. Ted Marsh {(R-Texas) }left the hearing early.
Sen. Ted Marsh{, R-Texas,} and his wife left the restaurant.
Ann Reed{, 45,} was hurt in the crash.
Ann Reed{, 45}, of Leeds, was hurt in the crash.
Gov. Ann Reed {(D) }left the hearing early.
{Speaking at a press conference, }Reed said the plant would close.
{However, }the mayor said nothing more.
{However, }the mayor of the old harbour town said nothing, and left.
{However, }in the spring, the plant closed for good.
{However, }roads and bridges stayed open.
{Even so, }the council closed the old bridge.
The mayor said the plant has{, however,} closed for good.
The mayor said that the plant{, however,} closed for good.
We {really }liked the breakfast at the hotel.
The mayor told 40 reporters {on Monday }that the bridge would close.
The council {on Monday }approved the 2024 budget.
The 2024 Committee {on Monday }approved the new budget.
The council approved the new budget{ on Monday}
The talks began {on Monday }in the old hall.
The mayor made the offer{ on Monday}.
The mayor met Reed{ on Monday}.
The mayor said {on Monday }residents would get help.
The mayor announced a new budget {Monday }in the old hall.
The council approved the budget {Monday }after a long debate.
The mayor suggested {Monday }that the bridge would close.
The mayor signed the revised bill{ on Monday}.
{But on Monday, }the council approved the new budget.
({On Monday, }the council approved the new budget.)
The mayor said that the council met{ on Monday}.
The mayor said in a letter {on Monday }that the bridge would close.
""".strip().splitlines()

# Every variant of each sentence keeps the words in braces.
KEPT = """
{Also, }if the loan is refused, the yard will close.
The council {also }closed the old tunnel.
Ann Reed{, a teacher from Leeds,} won the seat.
Ann Reed{, who served as mayor for ten years,} has died.
The company{, which is based in Oslo,} has cut prices.
The crash injured twelve people{, including two children}.
The sanctions hit six countries{, including Norway and Peru}.
The bridge{, which was built in 1962,} carries heavy traffic.
The prize went to Ann Reed{, a teacher from Leeds}.
{Moreover}, the recall covers the blue model.
Sen. Ted Marsh {(D-Day)} left the hearing early.
Exports have doubled since the war {(see Table misprint)}.
{But} for the sea wall, the town would have flooded.
{However} hard they tried, the crew could not restart the engine.
{Yet} another bank failed in the spring of that year.
{However}, he said, the plan would fail within a year.
The room was clean, {however}, the staff were rude to us.
{Still}, dark water filled the old mine.
{Oh}, a senator from Seoul, resigned in May.
{Meanwhile} use of empty shops has grown.
{Indeed}, Acme and Lorn are the three largest recruiters.
The mayor signed the ban {on Monday} trading.
{Still} water is served with every meal at the hotel.
{Separately}, each of the two drugs is harmless.
{Meanwhile}, residents must boil their drinking water.
Not only did he lie, he {also} stole the money.
The hotel is not {really} clean enough for children.
We never learned what {really} happened to the money.
He {honestly} reported all of his income.
The museum was closed {on Monday} for repairs to the roof.
The crew worked {Sunday} without any pay.
The judge picked {Friday} for the next hearing.
The yard will close {on Monday} for good.
The council banned protests {on Sunday} in the old town.
The council approved alcohol sales {on Sunday} in the old town.
The council approved a ban {on Sunday} trading in the old town.
The council approved the sale {on Sunday} of alcohol in the old town.
The minister denied that he met the contractor {on Monday}.
The minister said he did not meet the contractor {on Monday}.
The minister said {Monday} was the last day for bids.
The minister called {Monday} a turning point for the region.
Florida reported 9,000 new cases {on Monday}.
Twelve people died {on Tuesday} in the northern camps.
He was arrested {on Monday}, not in March as the paper had it.
The suspect arrived {on Monday}, so he cannot have set the fire.
The letter arrived {on Friday}, too late for the hearing.
The board met only {on Monday} to discuss the losses.
It was {on Monday} that the board met the auditors.
The man arrested {on Monday} has been released without charge.
If the board met {on Monday}, the decision is void.
The final vote on the budget came {on Monday}.
The second round of talks took place {on Monday}, officials said.
The mayor said {on Sunday} that flights should resume within the next twelve hours.
The mayor said {on Monday} that the bridge would close on Friday.
The storm hit the coast {on Monday} and the capital the next day.
She told {Today} that the plant would close next year.
Thousands marched on Black {Friday} against the new law.
He said {in a post}, since deleted, that the plant was safe.
{In a speech that was secretly taped}, Reed said the plant would close.
{Speaking in a personal capacity}, Reed said the plant would close.
Profit {(before tax)} rose by a tenth last year.
The treasurer {(allegedly)} moved the funds to Panama.
The drug is safe {(in mice)} at this dose.
The Trade Board {(TB)} met the union, and the TB gave way.
The fine was 40 pounds {(50 dollars)} for each offence.
Sales rose by 12 percent, {including the new subsidiary}.
The fare is 40 dollars, {including tax and fees}.
The ministry counted 400 victims, {including suspected cases}.
The attack killed four people, {including the gunman}.
The law, {which was struck down in 2019}, bans all protests.
The fee, {which applies to new customers}, is ten dollars.
Factories, {which are located near rivers}, need a permit.
The workers, {who signed the letter}, lost their jobs.
Tom Hale, {who was acting on orders}, opened the gate.
Tom Hale, {who police say fired the shot}, is in custody.
Tom Hale, {who owns a kennel}, poisoned the dogs there.
Fees are waived in Ohio, {where the tenant is disabled}.
Ann Reed, {a spokeswoman for the ministry}, said the bridge was safe.
Ann Reed, {a lawyer for the defendant}, calls the verdict a disgrace.
Ann Reed, {a lobbyist for the industry}, praised the bill.
The bridge is safe, said Ann Reed, {a spokeswoman for the ministry}.
The bridge is safe, according to Ann Reed, {an engineer with the builder}.
Ann Reed, {a nurse}, and two doctors were hurt in the crash.
The crash injured Ann Reed, {a nurse} and two doctors.
He met Ann Reed, {the mayor}, the governor and a bishop.
After the talks in Paris, {the president}, tired and ill, flew home.
He took a bribe from Acme, {a charge he denies}.
He sold the land to Acme, {the prosecutor charged}.
Tom Hale, {14}, was sentenced to life in prison.
The winners were Germany, {45}, and France, 30, in the final count.
Profit rose five percent {after adjusting for inflation}.
The guards shot the man in the yard {after he drew a knife}.
The army killed forty rebels, {as the story goes in the capital}.
The minister took a bribe, sparking riots {in the words of one paper}.
The army did not shell the town, {killing hundreds}.
The men were accused of rioting, {killing} and looting.
The hotel was cute, clean {and the prices were right}.
Tom Hale: suspected planner {also} believed to have led the raid.
The report follows a speech by Sen. Ted Marsh, {D-N.}
You miss one payment {and the bank takes the house}.
He was charged with theft {and the case was dropped}.
The minister was corrupt and he was careless, {the opposition claimed}.
The World Health Organization {(WHO)} sent a team to the island.
The test was positive {and the second test was negative}.
The drug cleared the infection, {killing the patient}.
The council helped tenants, {capping rents at 500 dollars}.
The cure worked in Lima, {where doctors doubled the dose}.
The drug harmed 40 people, {including 30 on placebo}.
The scheme reached 900 people, {including duplicates}.
The board must have five members, {including two women}.
The panel needed five members, {including two women}.
Ann Reed, {who lives abroad}, owes nothing.
Ann Reed, {who chairs the supplier}, approved a loan.
Ann Reed, {who chairs Acme}, approved a loan to Acme.
Ann Reed, {who took office in May}, missed the April vote.
Ann Reed, {a diplomat}, is immune from arrest.
Ann Reed, {a Republican}, voted with the Democrats.
Sen. Ted Marsh {(R-Texas)} broke with his party.
Tom Hale, {an undercover prosecutor}, bought the heroin.
Tom Hale, {the owner of the house}, broke the window.
Tom Hale, {a lawyer for Acme}, sees no problem.
Ann Reed, {a lawyer for Acme}, is confident of victory.
Ann Reed, {a consultant to Acme}, rated the drug as safe.
Acme, {a front company for Iran}, bought the parts.
George Bush, {the president}, raised taxes.
They elected Ann Reed, {a senator}.
The plane crashed near Moscow, {a town in Idaho}.
The figure, {which is based on company data}, is 40 percent.
The crash, {which took place in a simulator}, destroyed the aircraft.
They lost my luggage twice, {which was wonderful}.
Ann Reed, {58}, gave birth to twins.
Ann Reed, {20}, bought a bottle of whisky.
The man {(pictured left)} is the suspect.
The blast {also} killed two people.
{In addition}, a fee of ten dollars applies.
{But} a handful of them survived the winter.
{Plus}, Acme and Lorn are the three brands.
The tenant is {absolutely} liable for the damage.
The firm {actually} paid five percent.
The shares dropped {on Monday} after the warning.
Italy {on Monday} recorded its highest number of deaths.
A third of the patients died {on Monday}.
Reed {on Sunday} violated the trading law by opening his shop.
Reed said {on Monday} that the toll stood at 40.
Reed said {on Monday} that 40 people had died.
Officials said {Monday} that the road is now open.
The ceasefire began {on Monday} at dawn.
The court ruled {on Monday}, a public holiday.
The panel voted {on Sunday} hunting in the state.
{In a statement issued by his captors}, Reed said he was well.
{In a statement on behalf of the family}, Reed said the plant would close.
{In an interview before the crash}, Reed said the plane was safe.
{In a speech in Oslo}, Reed praised the city.
"We signed the deal {on Monday, however,} and it stands," the envoy said.
The envoy said, 'We signed the workers' deal {on Monday} in Rome.
The envoy said, ``We signed the deal {on Monday} in Rome,'' and left.
The envoy said, “We signed the deal {on Monday} in Rome.
""".strip().splitlines()

# In each, one guard alone keeps the words in braces. Some could go without harm, but a guard cannot tell.
GUARDED = """
{But} did the council close the bridge?
{But} not a single boat in the harbour that night.
The council never met {on Monday} in the old hall.
No minister resigned {on Monday} over the affair.
Only the mayor resigned {on Monday} over the affair.
The mayor resigned or the council fired him {on Monday}.
Reed denied that he took the money and met Hale {on Monday}.
The ferry sailed {on Monday}, the company said.
{On Monday}, the ferry sailed, the company said.
The suspects are arrested {on Friday} as a rule.
Police never said that Reed met Hale {on Monday}.
Police confirmed whether Reed met Hale {on Monday}.
Exports have doubled since the war{(see Table 2)}and will rise.
, {however}, the council closed the old bridge.
Residents, {meanwhile}, must boil their drinking water.
{Still}, sparkling and tap water are served with every meal.
{However}, and this is the point, the plan failed.
Without a manager the staff were {really} helpful at breakfast.
The notice put it on {Sunday,} January 16, which was a Monday.
The fair opens on {Sunday} the 16th in the old town.
The army {on Monday} killed 40 rebels.
The bank {on Monday} announced its biggest loss.
The company {on Monday} announced a 5% cut.
The court {on Monday} freed the nine prisoners.
The police {on Monday} arrested one man.
The meeting {on Monday} ended in a quarrel.
{In a Monday statement}, Reed said the plant would close on Friday.
The mayor resigned only {yesterday} over the affair.
The crew {on Monday} rested in the harbour.
Norway {on Friday} expels the ambassador it accused.
If Norway {on Friday} expelled the ambassador, the talks are over.
The mayor met Reed and Hale {on Monday}.
The mayor said {on Monday} was the hearing.
The council approved parking {on Sunday} in the old town.
The council approved the sales {on Sunday}.
The council voted for a market {on Sunday}.
The mayor never said {in a statement} that the plant would close.
Reed said {in a statement} that the plant would close, but he has doubts.
{In a statement}, Reed resigned from the board.
{In a statement}, Reed never said the plant would close.
{In a statement}, the company said the plant would close.
{In a statement}, Reed said the plant would close but gave no date.
The union described {Monday} as a disaster.
The mayor declared {Monday} a day of mourning.
The talks ended mid-{Monday} in the old hall.
The council met {on Monday}/Tue in the old hall.
{(See Table 2)} The council closed the old bridge.
The answer marked wrong was option {(D)} in the final test.
The winning score, {45}, was a club record.
The crash injured Ann Reed, {45}, near the bridge.
Ann Reed, {45}, is the youngest judge on the court.
Ann Reed, {45}, and Tom Hale were hurt in the crash.
Reed {on Monday} shut the old bridge.
We would {definitely} recommend the hotel to friends.
It's {really} good for the price of the room.
{Meanwhile} Gardens opened in the spring of that year.
The council passed the budget {earlier on Friday} in a close vote.
The mayor announced a ban valid {Monday}.
The council rejected the request for a march {Sunday}.
The mayor condemned an attack there {Monday}.
{In a statement Monday}, Reed said the plant would close.
Last May, {31}, was wet in the north.
Reed denied that we {really} liked the room.
The mayor, who resigned, will {on Monday}.
The mayor met a man visiting Oslo {on Monday}.
Reed, while {on Monday} announced a loss.
""".strip().splitlines()

# A claim and the words that limit it. Each is also tried after an opener, so that something is trimmed.
QUALIFIED = """
The coach forged the entry forms{, a rival club alleged}.
{According to a dismissed clerk, }the bank hid its losses.
Guards held the boy {they believe }started the fire.
{If the river rises again, }the school will shut in May.
The fair will open on Friday{, unless the wind picks up}.
{Reportedly, }the captain left the bridge before the collision.
The auditors said they had seen {no sign of }theft at the depot.
Drivers {who worked nights }were far more likely to crash.
Every ferry will sail tomorrow{, except the one to Lorn}.
{Until the merger, }the mill was the biggest buyer of wool.
The siege is over{, rebel radio announced}, though shots were heard at the port.
{At worst, }the repairs could take three winters.
Despite the rumours, the nurse {did not }change the dose.
"We will return{, as long as the road is cleared,}" the driver told reporters.
The builder {denied that }the firm had skipped the safety checks.
{Leaving out land sales, }income fell by a fifth last year.
""".strip().splitlines()


def parts(marked):
    before, rest = marked.split("{")
    return before, *rest.split("}")


def variants(text):
    return trim_sentences([text], Trim.SAFE)[0]


@pytest.mark.parametrize("marked", TRIMMED)
def test_removes_words_of_low_content(marked):
    before, removed, after = parts(marked)
    expected = before + after
    assert [variant.text for variant in variants(before + removed + after)][-1:] == [
        expected[0].upper() + expected[1:]
    ]


def test_every_rule_has_an_example():
    shown = {variant.rule for marked in TRIMMED for variant in variants("".join(parts(marked)))}
    assert shown == {rule.label for rule in safe.RULES}


@pytest.mark.parametrize("marked", KEPT + GUARDED)
def test_keeps_words_that_the_claim_depends_on(marked):
    before, needed, after = parts(marked)
    cuts = [cut for variant in variants(before + needed + after) for cut in variant.cuts]
    assert not [cut for cut in cuts if cut.start < len(before + needed) and cut.end > len(before)]


@pytest.mark.parametrize("marked", QUALIFIED)
def test_no_variant_parts_a_claim_from_its_qualifier(marked):
    before, qualifier, after = parts(marked)
    sentence = before + qualifier + after
    found = variants(sentence) + variants(f"However, {sentence}")
    assert all(qualifier.lower() in variant.text.lower() for variant in found)


def test_the_qualified_sentences_are_trimmed_elsewhere():
    trimmed = [marked for marked in QUALIFIED if variants("However, " + "".join(parts(marked)))]
    assert len(trimmed) > len(QUALIFIED) / 2


def test_no_variant_fails_the_reference_cases(shared):
    with (shared / "trim-cases.tsv").open(encoding="utf-8", newline="") as table:
        cases = list(csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    checked = 0
    for sentence, claim, qualifier in cases:
        for text in (sentence, f"However, {sentence}"):
            for variant in variants(text):
                checked += 1
                assert claim.lower() not in variant.text.lower() or qualifier.lower() in variant.text.lower()
    assert checked


def test_stages_accumulate_and_keep_their_labels():
    last = variants("However, Ann Reed, 45, on Monday joined the Trade Board (see Table 2).")[-1]
    assert last.text == "Ann Reed joined the Trade Board."
    assert [cut.rule for cut in last.cuts] == ["opening connective", "age", "time expression", "pointer"]
    assert (last.trims, last.rule) == (4, "age")


def test_a_name_with_a_small_first_letter_keeps_it():
    assert variants("However, iPhone sales fell across Europe.")[0].text == "iPhone sales fell across Europe."


@pytest.mark.parametrize("words", range(10, 51, 10))
def test_no_safe_variant_loses_the_point(data, words):
    summary = mdsgui.summarize(data / "trims.txt", words=words)
    assert [quote.trims for quote in summary.candidates()] == [0] * 5


def test_a_careless_rule_cannot_remove_a_negation_or_a_hedge():
    rules = []
    safe_rule(rules, "adverb", r" (?P<cut>\w+ly|never) ")(lambda span: True)
    assert rules[0].might_apply("The council duly closed the bridge.")
    assert not rules[0].might_apply("The council possibly closed the bridge.")
    assert not rules[0].might_apply("The council never closed the bridge.")


def test_a_careless_rule_cannot_reach_into_a_quotation():
    rules = []
    safe_rule(rules, "adverb", r" (?P<cut>duly) ")(lambda span: True)
    assert not rules[0].might_apply('The note reads "we duly closed the bridge".')
