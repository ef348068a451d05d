"""Entrants with fingerprints of the test's choosing."""

from support import exams


def enter(pool, name, hashes, **details):
    marks = [[mark, 0, 1, 1] for mark in hashes]
    fingerprint = {"marks": marks, "files": {"op_kernel/a.cpp": f"// {name}"}}
    return exams.attempt(pool.add_user(name, **details), 100, fingerprint=fingerprint)


def hide_a_copy_in_a_class(pool):
    """Twelve share a tutorial's long answer, which makes 66 pairs. Two share a short one."""
    enter(pool, "2024001", range(1000, 1030), display_name="李明")
    for number in range(12):
        enter(pool, f"follower{number}", range(100))
    enter(pool, "2024002", range(1000, 1030), display_name="王芳")
