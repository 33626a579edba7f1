"""A class's answers, from the shapes in which poll tools export them to the chart."""

from collections import Counter

import openpyxl
import pytest

import adversearch as adv

PEOPLE = ["Ada Quill", "Bo Renn", "Cy Sorrel", "Di Tarn", "Ed Ulm"]
VOTES = ["Left", "Right", "left", "Left.", "Right"]


def rows(form):
    said = enumerate(zip(PEOPLE, VOTES, strict=True), 1)
    return "\n".join(form.format(n=n, who=who, mail=f"s{n}@uni.test", a=a) for n, (who, a) in said)


def counts(tally):
    return {group.answers[0]: group.count for group in tally.panel.groups}


EXPORTS = [
    rows("{a}"),
    "Which way will MAX go?\n" + rows('"{a}"'),
    "\ufeffResponse\r\n" + rows("{a}\r"),
    rows("{who}: {a}"),
    rows("{who}\t{a}"),
    rows("2024000{n},{a}"),
    rows("10:0{n}:00 From {who} to Everyone:\n\t{a}"),
    rows("10:0{n}:00\t{who}:\t{a}"),
    "Timestamp,Username,Which way?\n" + rows("2026/03/02 10:0{n}:00 AM GMT,{mail},{a}"),
    "Zeitstempel;Wohin?\n" + rows("02.03.2026 10:0{n}:00;{a}"),
    rows("3/2/2026 10:0{n}:00\t{mail}\t{a}"),
    "ID,Start time,Completion time,Email,Name,Total points,Which way?,Points - Which way?\n"
    + rows("{n},3/2/26 10:00:00,3/2/26 10:01:00,anonymous,{who},,{a},"),
    "Poll Report\nTopic,Meeting ID,Actual Start Time\nGames,123 456,2026-03-02\n\n"
    "#,User Name,User Email,Submitted Date/Time,Question,Answer\n"
    + rows("{n},{who},{mail},03/02/2026 10:01:00,Which way?,{a}"),
    "#,User Name,User Email,Submitted Date/Time,\n"
    + rows('{n},{who},{mail},"Mar 2, 2026 10:01:00",Which way?,{a}'),
    "Which way?\n\nSummary\nResponse,Count\nLeft,3\nRight,2\nTotal,5\n\nIndividual Results\n"
    "Response,Via,Screen name,Registered participant,Created At\n"
    + rows("{a},web,{who},,2026-03-02 10:01:00"),
    "Choice\tVotes\tPercentage\nLeft\t3.0\t60%\nRight\t2\t40%\nNeither\t0\t0%\nTotal\t5",
    "Name,Responses\n" + rows("{who},{a}") + "\nTotal,5",
    "Overview\nGenerate Time,Meeting Topic,Meeting/Webinar ID,Actual Start Time\n"
    "03/02/2026,Games,123,03/02/2026\n\nLaunched Polls\n#,Poll Name,Questions,Responses\n"
    "1,Week 2,1,5\n\nWeek 2\n#,User Name,Email Address,Submitted Date and Time,Which?\n"
    + rows("{n},{who},{mail},03/02/2026 10:01:00 AM,{a},,"),
    "Name,State,Started on,Time taken,Grade/1.00,Question 1,Response 1,Right answer 1\n"
    + rows("{who},Finished,2 March 2026,4{n} secs,1.00,Which?,{a},Left"),
    "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,101: Which?,1.0,n correct\n"
    + rows("{who},{n},A{n},A,5,,2026-03-02 10:01:00 UTC,1,{a},0.0,0"),
    "Horodateur,Qui êtes-vous ?,Où ?\n" + rows("02/03/2026 10:0{n}:00,{who},{a}"),
    rows("2026-03-02 10:0{n}:00 From {who} to Everyone:\n\t{a}"),
    rows("{who} to Everyone 10:0{n} AM\n{a}\n"),
    rows("{who}\n10:0{n} AM\n{a}"),
    rows("[10:0{n} AM] {who}\n{a}"),
    rows("00:0{n}:00.000,00:0{n}:03.000\n{who}: {a}\n"),
    rows("[02/03/2026, 10:0{n}:00] {who}: {a}"),
    rows("{who} - {a}"),
    rows("{who} {a}"),
    rows("{a}\t{who}"),
    rows("{n}. {a}"),
    rows("- {a}"),
    'Left\n"Right\nAda Quill: Left\nLeft\nRight\nthis is Bo Renn',
    VOTES,
    Counter(Left=3, Right=2),
]


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_same_chart_and_no_name(export):
    tally = adv.tally("Which way?", export)
    assert counts(tally) == {"Left": 3, "Right": 2}
    assert not any(word in tally.panel.html for word in [*PEOPLE, "uni.test"])


def test_files(tmp_path):
    table = [["Name", "Which way?"], *zip(PEOPLE, VOTES, strict=True)]
    (tmp_path / "a.csv").write_text("\r\n".join(map("\t".join, table)), encoding="utf-16")
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    book.create_sheet().append(["Choices", "Votes"])  # a summary on a sheet of its own
    book.worksheets[1].append(["Left", 3])
    book.worksheets[1].append(["Right", 2])
    book.save(tmp_path / "a.xlsx")
    for file in str(tmp_path / "a.csv"), tmp_path / "a.xlsx":
        assert counts(adv.tally("Which way?", file)) == {"Left": 3, "Right": 2}
    with pytest.raises(adv.InputError, match=r"Cannot read gone\.csv"):
        adv.tally("Which way?", "gone.csv")


def test_several_questions_and_second_thoughts():
    export = (
        "Email,Take how many?,Too fast?\na@uni.test,1,yes\nb@uni.test,2,no\nA@uni.test,2,no\n"
        "c@uni.test,Cy here,no"
    )
    tally = adv.tally(adv.Nim(5), export)  # only one column holds moves
    assert counts(tally) == {"2": 2}
    assert "1 could not be read (line 5). 1 earlier answer" in tally.panel.html
    assert "Cy here" not in tally.panel.html
    with pytest.raises(adv.InputError, match=r"Take how many.*Too fast.*column="):
        adv.tally("Well?", export)
    assert counts(adv.tally("Well?", export, column="fast")) == {"no": 3}


def test_a_name_beside_an_answer_or_in_its_place_is_never_shown():
    quiz = adv.quiz("chance", game=adv.Tree.parse("max(chance(1/4: 8, 3/4: 0), chance(1, 2))"))
    assert counts(adv.tally(quiz, ["Ada Quill: 2", "4 (Bo Renn)", "4", "- 4"])) == {
        "2": 1,
        "4": 2,
        "- 4": 1,
    }
    for asked in quiz, "Which way?":
        with pytest.raises(adv.InputError) as refusal:
            adv.tally(asked, rows("{who}"))
        assert "Ada" not in str(refusal.value)


def test_an_answers_own_words_are_not_taken_for_a_name():
    said = ["Top Left", "Bottom Left", "Top Right", "Bottom Right", "Top Left", "Top Left"]
    assert counts(adv.tally("Which cell?", "\n".join(said))) == Counter(said)


def test_counts_that_could_be_peoples_answers_are_refused():
    with pytest.raises(adv.InputError, match="people with their answers, or answers with"):
        adv.tally("Will it?", "Yes\t12\nNo\t5")


def test_the_answer_is_hidden_until_a_click_and_a_bar_opens_the_stepper():
    quiz = adv.quiz("chance", game=adv.Tree.parse("max(chance(1/4: 8, 3/4: 0), chance(1, 2))"))
    tally = adv.tally(
        quiz, "Name,Answer\nAda,2\nBo,4\nCy,4/2\nDi,4\nEd,4.0"
    )  # 4 is the mean of 8, 0
    chart, mistake = tally.panel, quiz.check("4").mistake
    assert counts(tally) == {"4": 3, "2": 2}
    assert mistake and mistake not in chart.html + tally.still() and "✓" not in chart.html
    chart.respond({"key": "reveal"})
    assert f"4: 3 (60%) {mistake}. 2: 2 (40%) ✓ right." in chart.scene().description
    chart.respond({"key": "0"})
    assert tally.children[1].index > 0
    chart.respond({"key": "back"})
    assert tally.children == (chart,)


def test_a_rare_right_answer_does_not_stand_out_before_it_is_shown():
    tally = adv.tally("How many?", [*range(10, 20), *range(10, 20), "7/2"], right=3.5)
    assert "7/2" not in tally.panel.html and "5 other answers" in tally.panel.html
    tally.panel.respond({"key": "reveal"})
    assert "7/2: 1 (5%) ✓ right" in tally.panel.scene().description


def test_the_pirates_pasted_into_the_box():
    chart = adv.tally(adv.Pirates(5, 100, indifferent="no")).panel
    chart.receive({"key": "count", "fields": {"answers": "<b>no idea"}})
    assert "no answer to count" in chart.problem and "&lt;b&gt;no idea" in chart.html
    text = "97, 0, 1, 2, 0\n(97 0 1 0 2)\n98,0,1,0,1\n20, 20, 20, 20, 20"
    chart.receive({"key": "count", "fields": {"answers": text}})
    assert [(g.count, g.verdict.correct) for g in chart.groups] == [
        (2, True),
        (1, False),
        (1, False),
    ]


@pytest.mark.parametrize("kind", adv.QUIZZES)
def test_any_quiz(kind):
    quiz = adv.quiz(kind, "class", 0)
    chart = adv.tally(quiz, f"{quiz.sheet.question.key()}\n" * 3).panel
    chart.respond({"key": "0"})
    assert [(bar.count, bar.verdict.correct) for bar in chart.bars()] == [(3, True)]
    assert len(chart.holder.children[1]) > 1
