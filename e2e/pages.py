"""Pages for the browsers to read."""

from html import escape

TOPICS = {
    "Sea otters and kelp": (
        "Sea otters eat sea urchins, and urchins graze on kelp. Where otters thrive, the kelp "
        "forest grows tall and shelters fish. Where otters were hunted for their fur, urchins "
        "stripped the kelp forest down to bare rock."
    ),
    "Urchin barrens": (
        "An urchin barren is what remains of a kelp forest when sea urchins graze unchecked. "
        "The return of sea otters, which eat urchins, lets the kelp grow back over the bare rock, "
        "and fish return to the forest."
    ),
    "Restoring a kelp forest": (
        "Divers restore a kelp forest by clearing sea urchins from the rock and planting young "
        "kelp. Sea otters do the same work unpaid: they eat the urchins that graze the forest."
    ),
    "Feeding a sourdough starter": (
        "A sourdough starter is flour and water in which wild yeast ferments. Feed the starter "
        "daily with fresh flour, and bake when the dough doubles. A lively starter gives the loaf "
        "an open crumb and a crisp crust."
    ),
    "Baking a sourdough loaf": (
        "Mix flour, water, salt and a ripe sourdough starter, and let the yeast ferment the dough "
        "overnight. Bake the loaf in a hot covered pot for a crisp crust and an open crumb."
    ),
    "Tuning a harpsichord": (
        "A harpsichord drifts out of tune with every change of weather. Set the temperament in "
        "the middle octave first, narrowing each fifth slightly, then copy it outward by octaves."
    ),
}


def prose(subject: str, sentences: int = 10) -> str:
    """Enough text to count as an article, and different for each subject."""
    return "".join(
        f"<p>Note {n} on {subject} records one more thing that was learned about {subject}.</p>"
        for n in range(sentences)
    )


def document(title: str, body: str, head: str = "") -> str:
    return f"<!doctype html><html lang=en><title>{escape(title)}</title>{head}<body>{body}"


def article(subject: str, extra: str = "", head: str = "") -> str:
    heading = f"<h1>{escape(subject)}</h1>"
    text = f"<p>{TOPICS[subject]}</p>" if subject in TOPICS else prose(escape(subject))
    return document(subject, f"<main>{heading}{text}</main>{extra}", head)


def linking(url: str, words: str = "this piece") -> str:
    return f'<p>Some doubt it. Still, <a href="{escape(url)}">{words}</a> makes the case well.</p>'


def topic_url(title: str) -> str:
    """Each topic is on a site of its own, so that only its words relate it to another."""
    return f"http://topic{list(TOPICS).index(title)}.example/"


def pdf(title: str, text: str) -> bytes:
    stream = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R"
        " /Resources << /Font << /F1 5 0 R >> >> >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title ({title}) >>",
    ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 6 0 R >>\n"
    return f"{body}{table}{trailer}startxref\n{len(body)}\n%%EOF\n".encode()
