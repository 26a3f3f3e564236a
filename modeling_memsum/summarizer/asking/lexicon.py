"""What asking knows of English and of the law's words."""

# ruff: noqa: SIM905

STOP_WORDS = frozenset(
    """a about after again against all also am an and any anything are aren as at be because been before being between
    both but by can cannot could couldn did didn do does doesn doing don during each either for from had has have having
    he her here him his how i if in into is isn it its may me might more most must my no nor not of off on only or other
    our out over please regarding concerning s said say says shall she should so some such tell than that the their them
    then there these they this those through to too under until up upon us v versus very vs was wasn we were what when
    where whether which while who whom whose why with within without would you your""".split()
)

# These frame a question, or say what kind of subject it is.
FRAMING_WORDS = """address allow analysis apply approach argue argument case challenge claim conclude consider count
    court decide decision defense discuss dissent doctrine effect element entitled err error explain factor fail failure
    find found get give happen held hold issue judge law made majority make mean mention need opinion proper properly
    question require requirement rule show standard test think toward treat valid violate violation will
    appellant appellee defendant officer petitioner plaintiff respondent""".split()
# But these are part of a name where they head it: "claim construction", "standard of care", "Rule 11".
NAMING_WORDS = ("claim", "issue", "rule", "standard")
# And these where they end one whose other word is common: "plain error", but not "Blockburger test".
ENDING_WORDS = ("argument", "court", "decision", "defense", "error", "law", "officer", "opinion", "rule", "test")

# In law these are not forms of a shorter word.
TERMS_OF_ART = frozenset(
    """standing hearing discovery pleading willful damages battery security consideration probation probate several
    severance personal information department university statement government authority internal international general
    animal officer official police policy party partial executive executor equity interest exclusionary establishment
    successive successor constructive maintenance capital judgment reporter harmless reckless warranty timely competent
    competence competency limitation probable closing""".split()
)

# The first word of each group stands for the rest.
ALIKE_WORDS = """section § sec, attorney lawyer counsel, child children, woman women, man men, pay paid payment,
    sell sold sale, fraud fraudulent defraud, jury juror, testify testimony, prove proof proven, liable liability,
    enjoin injunction injunctive, statute statutory, contract contractual, evidence evidentiary, tax taxation taxable,
    appeal appellate, marry marriage marital, die death died dying, steal stole stolen, sue sued suing, use used using,
    car automobile vehicle, doctor physician, withdraw withdrew withdrawn, withhold withheld, break broke broken,
    forfeit forfeiture, rescind rescission, estop estoppel, crime criminal, drive drove driven, give gave given,
    lose loss lost, speak speech spoke, choose choice chose, deny denial, redeem redemption, firearm gun handgun,
    bias biased biases, cite citation, value valuation, seize seizure, plea plead pled pleaded, guilt guilty,
    strike struck stricken, apply application applicable applicability, compensation comp, laboratory lab,
    discretion discretionary, constitution unconstitutional, admit inadmissible, voluntary involuntary,
    indemnify indemnity, consent consensual, rely reliance, notice notify, timely timeliness untimely, agree agreed,
    disable disability, competent competence competency incompetent,
    first 1st, fourth 4th, fifth 5th, sixth 6th, eighth 8th, eleventh 11th, fourteenth 14th"""

# A query with any name of a line is also tried with the others. A name after ">" is found by them, but not the reverse.
ALIKE_NAMES = """res judicata, claim preclusion
    collateral estoppel, issue preclusion
    statute of limitations, limitations period, time-barred
    standard of review > de novo, review abuse of discretion, review clear error, review deference
    sufficiency of the evidence, insufficient evidence
    ineffective assistance of counsel, ineffective assistance, ineffective counsel, IAC
    personal jurisdiction, in personam jurisdiction > minimum contacts, long-arm
    vicarious liability, respondeat superior
    eminent domain > condemnation
    workers compensation, workmen's compensation
    death penalty, capital punishment, death sentence
    Miranda warnings > Miranda
    temporary restraining order, TRO
    Americans with Disabilities Act, ADA
    Administrative Procedure Act, APA
    Fair Labor Standards Act, FLSA
    Federal Tort Claims Act, FTCA
    Freedom of Information Act, FOIA
    Uniform Commercial Code, UCC
    driving under the influence, driving while intoxicated, drunk driving, DUI, DWI"""
