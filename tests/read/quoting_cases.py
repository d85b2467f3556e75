"""How mail programs quote: `{own}` is the reply, `{theirs}` and `{marked}` the earlier text."""

import html

ANN = "Ann Lee <ann@example.org>"
ATTRIBUTIONS = {
    "gmail": f"On Mon, May 3, 2021 at 10:02 AM {ANN} wrote:",
    "gmail wrapped": f"On Mon, May 3, 2021 at 10:02 AM {ANN}\nwrote:",
    "gmail wrapped address": "On Mon, May 3, 2021 at 10:02 AM Ann Lee <\nann@example.org> wrote:",
    "gmail old": f"2014-05-03 10:02 GMT+02:00 {ANN}:",
    "gmail de": "Am Mo., 3. Mai 2021 um 10:02 Uhr schrieb Ann Lee <\nann@example.org>:",
    "gmail de mobile": f"{ANN} schrieb am Mo., 3. Mai 2021,\n10:02:",
    "gmail fr": f"Le lun. 3 mai 2021 à 10:02, {ANN} a\nécrit :",
    "gmail es": "El lun, 3 may 2021 a las 10:02, Ann Lee (<ann@example.org>)\nescribió:",
    "gmail es wrapped time": f"El lun., 3 de may. de 2021 a la(s) 10:02 a. m.\n{ANN} escribió:",
    "apple": f"On 3 May 2021, at 10:02, {ANN} wrote:",
    "thunderbird": "On 03/05/2021 10:02, Ann Lee wrote:",
    "thunderbird de": "Am 03.05.21 um 10:02 schrieb Ann Lee:",
    "thunderbird fr": "Le 03/05/2021 à 10:02, Ann Lee a écrit :",
    "thunderbird es": "El 3/5/21 a las 10:02, Ann Lee escribió:",
    "name only": "Ann Lee wrote:",
}
OUTLOOK = f"From: {ANN}\nSent: Monday, May 3, 2021 10:02 AM\nTo: Bo Chen\nSubject: RE: Plan\n\n"
FORWARD = (
    f"From: {ANN}\nDate: Mon, May 3, 2021 at 10:02 AM\nSubject: Plan\nTo: <bo@example.org>\n\n"
)
NOTES = "To: Bo Chen/HOU/ACME@ACME\ncc:\nSubject: Re: Plan\n\n"
HISTORIES = {
    "outlook": f"-----Original Message-----\n{OUTLOOK}",
    "outlook bare": OUTLOOK,
    "outlook web": "_" * 32 + f"\n{OUTLOOK}",
    "outlook mac": FORWARD,
    "outlook de": "Von: Ann Lee\nGesendet: Montag, 3. Mai 2021 10:02\nAn: Bo\nBetreff: Plan\n\n",
    "outlook fr": "De : Ann Lee\nEnvoyé : lundi 3 mai 2021 10:02\nÀ : Bo\nObjet : Plan\n\n",
    "outlook es": "De: Ann Lee\nEnviado el: lunes, 3 de mayo 10:02\nPara: Bo\nAsunto: Plan\n\n",
    "gmail forward": f"---------- Forwarded message ---------\n{FORWARD}",
    "apple forward": f"Begin forwarded message:\n\n{FORWARD}",
    "thunderbird forward": f"-------- Forwarded Message --------\n{FORWARD}",
    "unmarked": ATTRIBUTIONS["apple"] + "\n\n",
    "notes": f"\n\nAnn Lee\n05/03/2001 10:02 AM\n{NOTES}",
    "notes outside": f'\n\n"Ann Lee" <ann@example.org> on 05/03/2001 10:02:11\nAM\n{NOTES}',
    "notes company": f"\n\tAcme Corp.\n\n\tFrom:  Ann Lee        05/03/2001 10:02 AM\n\n\n{NOTES}",
    "notes sent by": f"\n\tAnn Lee\n\tSent by: Cy Dow\n\t05/03/2001 10:02 AM\n\n\t\t {NOTES}",
    "notes one line": "\n\tAnn Lee 05/03/2001 10:02 AM \t   To: Bo Chen  cc:   Subject: Plan\n\n",
    "notes forward": f"----- Forwarded by Bo Chen/HOU/ACME on 05/03/2001 10:02 AM -----\n\n{NOTES}",
    "notes 8": f"From:\t{ANN}\nTo:\tBo@Acme\nDate:\t05/03/2011 10:02 AM\nSubject:\tPlan\n\n",
}
LEGAL = (
    "CONFIDENTIALITY NOTICE: This e-mail may contain confidential material. If you are not the\n"
    "intended recipient, please notify the sender and delete it."
)
TEXT = {
    **{name: f"{{own}}\n\n{line}\n{{marked}}" for name, line in ATTRIBUTIONS.items()},
    **{f"{name}, below": f"{line}\n{{marked}}\n\n{{own}}" for name, line in ATTRIBUTIONS.items()},
    **{name: f"{{own}}\n\n{header}{{theirs}}" for name, header in HISTORIES.items()},
    "apple, attribution quoted": f"{{own}}\n\n> {ATTRIBUTIONS['apple']}\n>\n{{marked}}",
    "below a quoted history": "> -----Original Message-----\n{marked}\n\n{own}",
    "phone": f"{{own}}\n\nSent from my iPhone\n\n{ATTRIBUTIONS['apple']}\n\n{{marked}}",
    "phone de": "{own}\n\nVon meinem iPhone gesendet",
    "outlook app": f"{{own}}\n\nGet Outlook for iOS<https://example.org/o>\n{'_' * 32}\n{OUTLOOK}",
    "legal": f"{{own}}\n\n{'*' * 40}\n{LEGAL}\n{'*' * 40}",
}

_WROTE = html.escape(ATTRIBUTIONS["gmail"])
_FIELDS = "<b>From:</b> Ann Lee<br><b>Sent:</b> Monday<br><b>To:</b> Bo<br><b>Subject:</b> Plan"
HTML = {
    "gmail": f'<div dir="ltr">{{own}}</div><br><div class="gmail_quote"><div class="gmail_attr">'
    f'{_WROTE}<br></div><blockquote class="gmail_quote">{{theirs}}</blockquote></div>',
    "gmail, below": f'<div class="gmail_quote"><div class="gmail_attr">{_WROTE}<br></div>'
    "<blockquote>{theirs}</blockquote><div><br></div><div>{own}</div></div>",
    "gmail forward": '<div>{own}<br><br><div class="gmail_quote"><div class="gmail_attr">'
    "---------- Forwarded message ---------<br>From: <b>Ann</b><br></div>{theirs}</div></div>",
    "apple": f'<body>{{own}}<br><div><br><blockquote type="cite"><div>{_WROTE}</div>{{theirs}}',
    "thunderbird, below": f'<div class="moz-cite-prefix">{_WROTE}<br>\n</div>\n'
    '<blockquote type="cite">\n<pre>{theirs}</pre></blockquote>\n<p>{own}</p>',
    "outlook": "<head><style>p {{margin:0}}</style></head><p class=MsoNormal>{own}<o:p></o:p></p>"
    f"<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal>{_FIELDS}</p>{{theirs}}",
    "outlook web": '<div>{own}</div><hr><div id="divRplyFwdMsg"><b>Van:</b> Ann</div>{theirs}',
    "notes": "<font>{own}</font><br><br><table><tr><td>From:</td><td>Ann</td></tr><tr><td>To:</td>"
    "<td>Bo</td></tr><tr><td>Date:</td><td>05/03/2011 10:02 AM</td></tr><tr><td>Subject:</td>"
    "<td>Plan</td></tr></table><hr>{theirs}",
}

# Own words that look like something to cut.
LOOKALIKES = [
    "Shopping:\n- milk\n- eggs\n-- brown ones\n- report.doc",
    "Three things:\nprice\ndate\nplace",
    "On Monday we sign.\nFrom then on it is yours.",
    "On 3 May 2021 at 10:02 we agreed on this:\nno more changes.",
    "On Tuesday I wrote:\nnothing, I was ill.",
    "My flight:\nFrom: Houston\nTo: Denver\nDate: Monday at 10:30",
    "Above\n----------\nBelow",
    "We need\n>5 MW by June.",
    "Sent from my office yesterday, the parcel is late.",
    "This message is confidential, so please keep it to yourself.",
    "Q: Who pays?\nA: We do.",
    "Thanks,\n\n--\nBo Chen\n555 0100",
    "Hi  Ann,\n\n\tÇa va? 你好 🙂\n\n\nBo",
]


def as_text(style: str, own: str, theirs: str) -> str:
    marked = "\n".join(f"> {line}".rstrip() for line in theirs.split("\n"))
    return TEXT[style].format(own=own, theirs=theirs, marked=marked)


def as_html(style: str, own: str, theirs: str) -> str:
    def typed(text: str) -> str:
        return html.escape(text).replace(" ", "&nbsp;").replace("\n", "<br>")

    return HTML[style].format(own=typed(own), theirs=typed(theirs))
