"""A few dozen synthetic news items, each with a class, tags and keyphrases."""

import json

_SUBJECTS = {
    "رياضة": (
        "كرة القدم",
        ["منتخب مصر", "ريال مدريد", "نادي الهلال", "منتخب المغرب"],
        "فاز {} في مباراة كرة القدم أمس بهدفين، وقال المدرب إن اللاعبين استحقوا الفوز أمام الجمهور في {}.",
    ),
    "اقتصاد": (
        "أسعار النفط",
        ["منظمة أوبك", "البنك المركزي", "وزارة المالية", "صندوق النقد"],
        "ارتفعت أسعار النفط في الأسواق بعد تقرير من {} عن الإنتاج والتضخم، وزادت أرباح الشركات في {}.",
    ),
    "ثقافة": (
        "الشعر العربي",
        ["معرض الكتاب", "بيت الحكمة", "اتحاد الأدباء", "مكتبة الجامعة"],
        "استضاف {} أمسية عن الشعر العربي، وقرأ الشاعر قصائد من ديوان المتنبي على القراء في {}.",
    ),
}
_CITIES = ["القاهرة", "مسقط", "الإسكندرية"]


def news():
    items = [
        (label, topic, body, city, sentence)
        for label, (topic, bodies, sentence) in _SUBJECTS.items()
        for body in bodies
        for city in _CITIES
    ]
    return [
        {
            "id": f"n{number}",
            "title": f"{body} في {city}",
            "date": f"2024-{number % 12 + 1:02}-15",
            "text": sentence.format(body, city),
            "label": label,
            "tags": [topic, city],
            "keyphrases": [topic, body],
        }
        for number, (label, topic, body, city, sentence) in enumerate(items, 1)
    ]


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
    return path
