"""The English words that are never keywords.

The lists leave out words that are often a meeting's subject, such as "work", "value", "system" or "test".
"""

from minutewise.language.model import WordClass


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = _listed("""
a an the this that these those some any each every either neither both all no none another other others such own same
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
it its itself they them their theirs themselves one ones who whom whose what which whoever whatever whichever
when whenever where wherever whereas whereby why how however whether here there
somebody someone something somewhere somehow somewhat sometime sometimes anybody anyone anything anywhere anyhow anyway
anyways anymore everybody everyone everything everywhere nobody nothing nowhere elsewhere else
am is are was were be been being have has had having do does did doing done
can cannot could may might must shall should will would ought
ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mightn't mustn't needn't shan't shouldn't
wasn't weren't won't wouldn't let's y'all re ll ve th non
aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt
im ive youre youve youll youd hes shes weve theyre theyve theyll theyd itll thats theres heres whats whos
and or nor but if unless so because since as than then though although while whilst until till yet
therefore thus hence otherwise instead besides furthermore moreover nevertheless nonetheless meanwhile regardless
about above across after afterwards against along alongside among amongst apart around aside at away before beforehand
behind below beneath beside between beyond by despite down during except for forth from in inside into near of off on
onto out outside over past per through throughout to toward towards under underneath unlike up upon versus via with
within without according regarding concerning including
not never ever always often usually already again also too very quite rather just only even still almost enough
much many more most few fewer less least several now once twice soon later ago together
etc et cetera ie eg e.g i.e a.m p.m vs mr mrs ms dr
""")

VAGUE_WORDS = _listed("""
thing things stuff kind kinds sort sorts bit lot lots way ways couple bunch whole fact
actually basically really probably possibly maybe perhaps definitely certainly obviously clearly exactly absolutely
apparently presumably hopefully unfortunately necessarily essentially literally honestly frankly personally totally
completely entirely fairly pretty slightly nearly mainly mostly particularly especially specifically generally normally
simply indeed course sure certain possible likely able various particular
think thinks thinking thought guess guessing suppose supposed reckon believe wonder wondering mean means meant
know knows knowing knew known see sees seeing saw seen seem seems seemed look looks looked looking
say says saying said tell tells telling told ask asks asked asking talked talking mention mentioned
get gets getting got gotten go goes going went gone come comes coming came make makes making made
take takes taking took taken give gives giving gave given put puts putting keep keeps keeping kept let lets
want wants wanted wanting need needs needed needing try tries tried trying use uses used using like likes liked
happen happens happened happening become becomes became
good better best nice fine great cool bad worse worst wrong true little well right next last first second third
different interesting interested useful necessary available willing welcome new old long far further overall plus
currently relatively seriously eventually originally recently directly easily quickly example examples instance terms
based depend depends depending consider considering considered decide agree agreed understand understood remember
imagine found wait started sent send allow allows reason place times becoming following follows corresponding
hardly accordingly reasonably similarly lately immediately alone appropriate afraid involved appreciate wish tend tends
appear appears indicate indicates indicated specify specified specifying regards fourth fifth
gonna wanna hafta gotta kinda sorta dunno lemme gimme gotcha cause cos coz cuz em til kay
""")

FILLERS = _listed("""
um umm uhm uh uhh er erm eh ah ahh aha oh ohh ooh oo hm hmm hmmm mm mmm mhm mhmm huh ha haha ach ugh
hum uhuh uhhuh uh-huh uh-uh uh-oh huh-uh mm-hmm mm-hm mm-mm hmm-mm um-hum um-hmm nuh-uh ah-ha
yes yeah yea yep yup yah ya nope nah okay ok okey okey-dokey alright alrighty
hello hi hey bye goodbye please thank thanks sorry excuse pardon wow whoa oops whoops gosh god geez jeez blah guy guys
""")

NUMBERS = _listed("""
zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
""")

STOP_WORDS = FUNCTION_WORDS | VAGUE_WORDS | FILLERS | NUMBERS

# Function words that show what a sentence does. A summary keeps more of those with "plan", "group" or "article".
WORDINGS = {
    "plan": _listed("should need needs must have going gonna will would could can might want let"),
    "group": _listed("we our us"),
    "listener": _listed("you your"),
    "reason": _listed("because cause cos if"),
    "pronoun": _listed("it that this they them"),
    "article": _listed("a an the"),
}
WORDING_OF = {word: name for name, words in WORDINGS.items() for word in words}

_CLASSES: dict[WordClass, str] = {
    "determiner": "a an the my our your his its their every another any some",
    "subject": """i we you he she it they who to can can't cannot could couldn't may might must shall should shouldn't
        will won't would wouldn't don't doesn't didn't let please gonna wanna gotta""",
    "relative": "that which this what",
    "object": "me us him them",
    "auxiliary": "is isn't was wasn't has hasn't does",
    "adverb": "today tomorrow tonight yesterday",
}
CLASS_OF_FUNCTION_WORD = {word: name for name, words in _CLASSES.items() for word in words.split()}
