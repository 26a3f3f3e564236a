"""What a sentence's wording says of how it reads alone: whether it leans on the one before, and names its speaker."""

import re
from collections.abc import Sequence

import numpy as np

from ..document import Sentence

# The characters within which a sentence's main clause has usually shown itself.
_OPENING = 160
_POINTS_BACK = re.compile(
    r"""(?:(?:But|And|Yet|So|However|Thus|Therefore|Accordingly|Moreover|Indeed|Instead|Rather),?[ ])?(?:
      # "That rule ...", but neither "This appeal ..." nor "That the statute is old ..."
      (?:[Tt]h(?:is|at|ese|ose)|[Ss]uch)[ ](?!
          (?:(?!th)\w+[ ]){0,2}?(?i:court|circuit|state|board|case|appeal|action|suit|matter|cause|proceeding
            |litigation|lawsuit|controversy|dispute|opinion|petition|application|writ|prosecution)s?\b
        | (?:is|was|are)[ ](?:an?|the[ ]\w+[ ]time)[ ] | who\b | th(?:e|is|ere)\b
        | (?<=hat[ ])(?:[A-Z]|(?:an?|it|s?he|such)\b))
    | (?:[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|[Ii]ts|[Tt]he[ ](?:former|latter|same[ ]is))[ ]
      # "It upheld ...", but not "It is settled that ..."
    | [Ii]t[ ](?!(?:\w+[ ]){0,2}?(?:is|was|be|been|being|follows?|seems?|appears?|appearing|bears|suffices|matters
        |results|remains|goes|stands|makes[ ]no)\b)
    | (?:Nor|Neither[ ](?:do|does|did|is|was|can)|(?:So|Here),?[ ]too|Not[ ]so|If[ ](?:so|not)|Otherwise
        |To[ ]do[ ]so|In[ ]so[ ]\w+ing|In[ ]doing[ ]so|For[ ]another|So[ ](?:construed|viewed|read|understood)
        |(?:Viewed|Taken|Read)[ ]together|Absent[ ]such|If[ ]th(?:is|at)[ ](?:is|were|be))\b
    )""",
    re.VERBOSE,
)
_ELLIPTICAL = re.compile(
    r"""(?:\S++[ ]){0,8}?(?:
      # "We hold that it does not, and ..."
      (?i:it|they|s?he|there)[ ](?:does|did|do|is|are|was|were|can|could|may|must|should|will|ha[sd]|have)
      (?:[ ]?not|[ ]so)?(?:[.,;]|[ ]and[ ])
      (?![ ]?(?:however|therefore|moreover|of[ ]course|in|as|then|we|at|for|after)\b)
      # "We disagree and affirm.", "The answer is no."
    | (?:(?:dis)?agree[ds]?|(?:un)?persuaded|convinced|think[ ](?:not|so)|so[ ]hold|(?<!or[ ])otherwise
        |is[ ][“"]?(?:yes|no)|affirmative|negative)(?:[.;]|,?[ ](?:and|because|but)\b)
      # "We reject that argument."
    | (?:this|that|these|those|either|both)[ ](?:argument|contention|assertion|position|claim|view|conclusion
        |reasoning|question|point|assignment)s?(?:[ ]\S+)?\W?$
      # "The court did not err in doing so.", "I decline to exercise that power."
    | (?<!and[ ]in[ ])(?:so[ ]doing|(?:do|does|did|done|doing)[ ]so)\b(?![ ](?:hold|find|order))
    | (?:that|those)[ ][a-z]+\.$
      # "We find this contention to be without merit.", "Under that test ...", "In the latter, ..."
    | (?:th(?:is|ese|ose)[ ](?:argument|contention|assertion|assignment|statement|objection)s?
        |(?<=nder[ ])th(?:is|at)[ ](?:scheme|view|theory|approach|reading)|the[ ]latter)\b(?![ ]that)
    )""",
    re.VERBOSE,
)
_QUOTATION = re.compile(r'“[^“”]*+”?|"[^"]*+"?')
_REPORTS = re.compile(
    r"""\b(?<![Ww]e[ ])(?<!I[ ])(?:
      (?:argu|assert|contend|alleg|maintain|insist|urg|submit|respond|repl[iy]|counter|complain|suggest|reason|conclud
        |determin|explain|observ|opin|emphasiz|stress|declar|recogniz|reject|believ|conced|challeng|object|recommend
        |dismiss|affirm|revers|vacat|remand|sentenc|convict|sustain|overrul|award|request|disput|posit|aver|accus)
      (?:e?s|ed|ing)
    | argue|assert|contend|allege|maintain|insist|urge|submit|respond|complain|suggest|challenge|seeks?|sought
    | claim(?:ed|ing|s?[ ]that)|claims(?=[ ](?:[A-Z]|(?:the|s?he|it|they|his|her|to)\b))|asks?|asked
    | held|hold(?:s|ing)|found|find(?:s|ings?)|rul(?:ed|ing)|said|says?|stat(?:ed|ing)|states(?=[ ]that|:|,)
    | not(?:ed|es|ing)|wrote|thought|decided|relie[sd]|cite[ds]?|grant(?:ed|ing)|den(?:ied|ies|ying)|ordered|entered
    | upheld|move[ds]|sued|filed|(?:dis)?agreed|points[ ](?:to|out)|[Aa]ccording[ ]to|appeals?[ ](?:is[ ])?from
    | (?:argument|contention|allegation|assertion|assignment|position|theory|view)s?
    | majority|plurality|dissent|concurrence|jury|verdict|(?:trial|district|lower)[ ]court
    )\b | ^In[ ].{1,80}?[ ]v\.[ ]""",
    re.VERBOSE,
)


def needs_previous(text: str) -> bool:
    return bool(_POINTS_BACK.match(text) or _ELLIPTICAL.match(text[:_OPENING]))


def antecedents(sentences: Sequence[Sentence]) -> np.ndarray:
    """For each sentence, the index of the one that it needs, passing over citations; its own if it needs none."""
    indices, previous = np.arange(len(sentences)), None
    for index, sentence in enumerate(sentences):
        if sentence.selectable:
            if previous is not None and needs_previous(sentence.text):
                indices[index] = previous
            previous = index
    return indices


def names_speaker(text: str) -> bool:
    """Whether it soon reports that someone said or ruled a thing, outside whatever it quotes."""
    return _REPORTS.search(_QUOTATION.sub(" ", text), 0, _OPENING) is not None
