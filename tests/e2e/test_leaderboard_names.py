"""What a leaderboard says of the people on it."""

from support import exams
from support.npuctl import npuctl


def test_a_board_counts_its_entries_and_keeps_learners_names_from_each_other(start_pool):
    pool = start_pool()
    learners = [pool.add_user(f"u{i}", display_name=f"学员{i}") for i in range(3)]
    for place, learner in enumerate(learners):
        timed = {"kernel_us": 1 + place, "timing": "estimated"}
        exams.attempt(learner, 100, cases=[{"name": "exam", "verdict": "accepted"} | timed])

    def names(viewer):
        (board,) = viewer.get("problems/sinh/leaderboards", limit=1).expect(200)["items"]
        assert board["total"] == 3
        return [entry["user_display_name"] for entry in board["entries"]]

    assert names(pool.admin) == ["学员0"] and names(learners[2]) == [None, "学员2"]
    printed = npuctl(pool.admin.environment, "leaderboard", "sinh", "--limit", "1").stdout
    assert "学员0" in printed and "3 are ranked" in printed
