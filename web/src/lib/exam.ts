/** What several pages say of one's standing in an exam. */
import type { OwnExam, ProblemStanding } from "./api-types";
import { say } from "./language";

export function attemptsLeft({ attempts_left }: ProblemStanding): string {
  return String(attempts_left ?? say("No limit", "不限"));
}

/** The open exams that a submission for the problem may count for. */
export function openEntries(exams: OwnExam[], problem: string): [OwnExam, ProblemStanding][] {
  return exams.flatMap((exam): [OwnExam, ProblemStanding][] => {
    const entry = exam.standing.problems.find((each) => each.problem === problem);
    return entry && exam.standing.state === "open" ? [[exam, entry]] : [];
  });
}
