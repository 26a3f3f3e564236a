"""Pieces of fictional opinions, and what the parser makes of a text."""

from modeling_memsum.structure.parsing import parse_document

LEAD = "The clerk charged the owner a fee that the statute does not allow. We reverse the judgment."
SEPARATE = "The statute leaves the amount of the fee to the clerk, who acted within it."
CAPTION = "COURT OF APPEALS OF VERIDIA\n\nADA PELL,\n\nAppellant,\n\nv.\n\nCITY OF WICK,\n\nAppellee.\n\nNo. 31-208\n\n"
COUNSEL = "Bo Tarn, Port Alder, for appellant.\n\nCy Lund argued the cause and filed the brief for appellee.\n\n"
SYNOPSIS = "The owner says that the fee was not due, and the panel holds that he is right about that.\n\n"


def outline(text):
    opinions = parse_document(text).opinions
    return [(each.kind, each.authors, " ".join(sentence.text for sentence in each.sentences)) for each in opinions]
