/** A job has a finding for each case that a fault hits. People want to read it once. */
import type { Finding } from "./api-types";

export type Fault = Finding & { cases: string[] };

/** The rule is that of npuctl. */
function repeats(fault: Fault, finding: Finding): boolean {
  return (
    fault.cases.length > 0 &&
    finding.case !== undefined &&
    !fault.cases.includes(finding.case) &&
    fault.kind === finding.kind &&
    fault.severity === finding.severity &&
    fault.file === finding.file &&
    fault.line === finding.line &&
    (Boolean(fault.line) || fault.message === finding.message)
  );
}

/** Each fault has the words of its first finding. */
export function faultsOf(findings: Finding[]): Fault[] {
  const faults: Fault[] = [];
  for (const finding of findings) {
    const cases = finding.case ? [finding.case] : [];
    const earlier = faults.find((fault) => repeats(fault, finding));
    if (earlier) earlier.cases.push(...cases);
    else faults.push({ ...finding, cases });
  }
  return faults;
}
