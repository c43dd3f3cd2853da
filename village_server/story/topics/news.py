"""News: a story phrase, told by whoever did the work."""

from collections.abc import Iterator

from village_server.story.moment import Moment
from village_server.story.script import Script
from village_server.story.terms import DAY, name_of

# On most servers the same things happen daily, and that is not news.
AGAIN_AFTER = 4 * DAY
BREATHER = 4.0


def offer(moment: Moment) -> Iterator[Script]:
    for phrase, news in moment.library.news.items():
        mark = f"news {phrase}"
        is_due = moment.is_news(phrase) and moment.since(mark) >= AGAIN_AFTER
        if not is_due or news.teller not in moment.whereabouts or moment.since("news") < BREATHER:
            continue
        if (listener := moment.companion(news.teller, news.replies)) is None:
            continue
        script = Script.among(moment, "news", news.teller, listener)
        script.gist = f"{name_of(news.teller)} tells {name_of(listener)} the news: {news.phrase}"
        script.say_one_of(news.teller, news.tells)
        script.say_one_of(listener, news.replies[listener])
        script.say_one_of(news.teller, news.closes)
        script.kept, script.marks = 1, [mark, "news"]
        script.remember_in_passing("shared the news with")
        yield script
