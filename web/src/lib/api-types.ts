/** `make web-types` writes this from the server's records. Change those instead. */
export type AddedUser = { name: string; role: Role; display_name: string | null;
  student_number: string | null; disabled: boolean; has_password: boolean;
  card_seconds_used: number; card_seconds_left: number | null; token: string };
export type AffectedExam = { id: string; title: string; title_zh: string; state: ExamState;
  results_graded_otherwise: number };
export type Artifact = { path: string; bytes: number };
export type Assignment = { problem?: ProblemDocument; seed: string; soc: string;
  time_limit_s: number; notes: Message[] };
export type Attempt = { exam: string; title: string; title_zh: string; state: AttemptState;
  certificate: string | null; message: string; message_zh: string; cancel_spends: boolean };
export type AttemptChange = { name: string; display_name: string | null; problem: string;
  job: string; new_job: string; old_verdict: Verdict; new_verdict: Verdict; old_score: number |
  null; new_score: number };
export type AttemptState = "pending" | "counted" | "free" | "early" | "late" | "other_target" |
  "over_limit" | "unrelated";
export type AttributeKind = "int" | "float" | "bool" | "string" | "list_int" | "list_float" |
  "list_bool" | "list_list_int";
export type AuditEntry = { id: number; at: string; user: string; user_display_name: string | null;
  subject: string | null; subject_display_name: string | null; address: string; method: string;
  path: string; details: Record<string, unknown>; status: number | null };
export type Backend = "cpu" | "npu";
export type CancelCounts = { cancelled: number; stopping: number };
export type CardRates = { cpu: number; npu: number };
export type Case = { name: string; hidden: boolean; verdict: Verdict | null; message?: string;
  message_zh?: string; kernel_us: number | null; timing?: Timing; spread?: Spread; blocks?: number;
  elements?: number; mismatched?: number; limit_used?: number; mismatches?: Mismatches;
  series?: ErrorSeries; profile?: Profile; exit_code?: number | null };
export type CaseTimeLimits = { estimated?: number; measured?: number };
export type Certificate = { id: string; state: CertificateState; reason: string | null;
  signed: SignedCertificate; ended_at: string | null; corrected: CertificateHolder | null;
  url: string };
export type CertificateCounts = { withdrawn: number; restored: number; issued: number };
export type CertificateFate = "withdrawn" | "restored" | "issued";
export type CertificateHolder = { learner: string; student_number: string | null };
export type CertificateKey = { algorithm: "Ed25519"; public_key: string; former_keys: string[] };
export type CertificateState = "valid" | "revoked" | "withdrawn";
export type CertifiedJob = { problem: string; job: string; score: number; source_sha256: string;
  backend: Backend; soc: string };
export type ChangePreview = { learners: LearnerEffect[]; certificates?: CertificateCounts;
  before: Record<string, string | number | null | string[]> | null; after: Record<string, string |
  number | null | string[]> | null; state: ExamState | null };
export type CheckOutcome = "passed" | "warning" | "failed";
export type Chip = { id: string; soc: string | null; healthy: boolean; detail: string | null };
export type CoreType = "cube" | "vector";
export type Delivery = { id: number; message_id: string; event: string; data: Record<string,
  unknown>; state: DeliveryState; attempts: number; outcome: string | null; created_at: string;
  next_at: string | null };
export type DeliveryState = "pending" | "delivered" | "failed";
export type Demand = { name: DemandKind; state: DemandState; message: string; message_zh: string };
export type DemandKind = "build" | "kernel" | "aclnn";
export type DemandState = "passed" | "failed" | "not_reached";
export type DeviceGrant = { time_limit_s: number };
export type Draft = { id: string; problem: string; title: string; title_zh: string; user: string;
  user_display_name: string | null; state: JobState; verdict: Verdict | null; created_at: string };
export type DraftDetails = { id: string; problem: string; title: string; title_zh: string;
  user: string; user_display_name: string | null; state: JobState; verdict: Verdict | null;
  created_at: string; changes: ProblemChanges };
export type DraftTerms = { files: ProblemFiles; seeds?: number };
export type Entrant = { job: string; name: string; display_name: string | null;
  files?: Record<string, string> };
export type EntryKind = "file" | "program" | "link" | "folder" | "removed";
export type ErrorSeries = { output: string; elements: number; step: number; mismatched: number[];
  unwritten: number[]; largest_error: Value[] };
export type Exam = { id: string; title: string; title_zh: string; problems: string[];
  pass_mark: number; opens_at: string | null; closes_at: string | null; attempt_limit: number |
  null; group: string | null; backend: Backend | null; soc: string | null; state: ExamState };
export type ExamChange = { id: number; exam: string; kind: ExamChangeKind; user: string | null;
  user_display_name: string | null; before: Record<string, string | number | null | string[]> |
  null; after: Record<string, string | number | null | string[]> | null; author: string;
  author_display_name: string | null; created_at: string; undone_at: string | null;
  can_undo: boolean };
export type ExamChangeKind = "terms" | "extension" | "removal";
export type ExamEffects = { learners: LearnerEffect[]; certificates?: CertificateCounts;
  exam: string; title: string; title_zh: string };
export type ExamState = "upcoming" | "open" | "closed";
export type ExamTerms = { id?: string; title?: string; title_zh?: string; problems?: string[];
  pass_mark?: number; opens_at?: string | null; closes_at?: string | null; attempt_limit?: number |
  null; group?: string | null; backend?: Backend | null; soc?: string | null };
export type ExamTitle = { id: string; title: string; title_zh: string };
export type ExtensionRequest = { user: string; closes_at?: string | null; extra_attempts?: number };
export type Finding = { kind: FindingKind; severity: Severity; file: string | null; line: number |
  null; source?: string; path?: string; message: string; message_zh: string; case?: string;
  core?: number; count?: number };
export type FindingKind = "compile" | "out_of_bounds" | "misaligned" | "misuse" |
  "local_memory_full" | "truncated_copy" | "uninitialized" | "unwritten_output" | "missing_sync" |
  "deadlock" | "core_race" | "queue_misuse" | "crash" | "precision" | "performance";
export type FindingTally = { kind: FindingKind; jobs: number; learners: number };
export type Fingerprint = { files: Record<string, unknown>; marks: unknown[] };
export type FreedSpace = { freed_bytes: number; used_bytes: number };
export type FreeingTerms = { jobs?: string[]; workspaces?: string[]; all_jobs?: boolean;
  attempts?: boolean };
export type Gradebook = { exam: Exam; summary: GradebookSummary; learners: Standing[];
  problems: ProblemTally[]; verdicts: VerdictTally[]; findings: FindingTally[] };
export type GradebookSummary = { learners: number; attempted: number; passed: number;
  pass_rate: number | null };
export type GrantRequest = { user?: string; group?: string; card_hours: number | "unlimited" |
  "limited"; reason: string; expires_at?: string };
export type Group = { name: string; members: string[]; people: GroupMember[]; exams: ExamTitle[] };
export type GroupChange = { name: string; add?: string[]; remove?: string[] };
export type GroupMember = { name: string; display_name: string | null };
export type GroupSummary = { name: string; member_count: number };
export type Heartbeat = { cancelling?: boolean };
export type HeartbeatAnswer = { cancel: boolean };
export type IgnoredColumn = { column: string; heading: string | null };
export type InputPart = { length: number; range: number[] };
export type Invite = { code: string; group: string | null; author: string; uses: number;
  max_uses: number; expires_at: string; url: string };
export type InviteRequest = { group?: string; hours?: number; max_uses?: number };
export type InviteSignIn = { code: string; name: string; display_name?: string;
  student_number?: string; password: string; browser?: boolean };
export type Job = { id: string; user: string; user_display_name: string | null; kind: JobKind;
  state: JobState; verdict: Verdict | null; message: string | null; message_zh: string | null;
  problem: string | null; problem_version: number | null; practice: boolean; score: number | null;
  command: string | null; exit_code: number | null; stopped_by: StopCause | null;
  workspace: string | null; label: string | null; replay_of: string | null; backend: Backend | null;
  soc: string | null; toolkit: string | null; card_seconds: number; created_at: string;
  started_at: string | null; finished_at: string | null; notes: Message[]; stages: Stage[];
  cases: Case[]; findings: Finding[]; artifacts: Artifact[]; attempts: Attempt[]; demands: Demand[];
  waiting: Waiting | null };
export type JobFiles = { id: string; kind: JobKind; problem: string | null; verdict: Verdict | null;
  score: number | null; created_at: string; upload_bytes: number; artifact_bytes: number;
  need: SpaceNeed | null };
export type JobKind = "submit" | "build" | "test" | "exec" | "import" | "check";
export type JobResult = { verdict: Verdict; message?: string; message_zh?: string; score?: number;
  exit_code?: number; stopped_by?: StopCause; device_us?: number; sick_chip?: string;
  changes?: boolean; fingerprint?: Fingerprint; notes?: Message[]; stages?: Stage[]; cases?: Case[];
  findings?: Finding[]; artifacts?: Artifact[] };
export type JobState = "queued" | "running" | "finished";
export type JobSummary = { id: string; user: string; user_display_name: string | null;
  kind: JobKind; state: JobState; verdict: Verdict | null; message: string | null;
  message_zh: string | null; problem: string | null; problem_version: number | null;
  practice: boolean; score: number | null; command: string | null; exit_code: number | null;
  stopped_by: StopCause | null; workspace: string | null; label: string | null; replay_of: string |
  null; backend: Backend | null; soc: string | null; toolkit: string | null; card_seconds: number;
  created_at: string; started_at: string | null; finished_at: string | null };
export type KeyReplacement = { replaces: string };
export type Leaderboard = { soc: string; timing: Timing; total: number;
  entries: LeaderboardEntry[] };
export type LeaderboardEntry = { rank: number; user: string; kernel_us: number;
  user_display_name: string | null; job: string | null; submitted_at: string };
export type LearnerEffect = { name: string; display_name: string | null; old_score: number;
  old_passed: boolean; old_attempts?: number; new_score: number; new_passed: boolean;
  new_attempts?: number; certificate: CertificateFate | null };
export type LeasedJob = { id: string; user_id: number; kind: JobKind; command: string | null;
  problem: string | null; exam?: string; practice: boolean; precheck: boolean; op: string | null;
  unit: boolean; time_limit_s?: number; backend: Backend | null; soc: string | null;
  toolkit: string | null; label: string | null; workspace?: string; new_workspace_name?: string;
  new_workspace_problem?: string; replay_of?: string; seed?: string; problem_version?: number;
  free_of_charge?: boolean; seeds?: number; guesses?: boolean; problem_folder?: string };
export type LedgerEntry = { id: string; kind: LedgerKind; card_seconds: number; job: string | null;
  reason: string | null; created_at: string; expires_at: string | null };
export type LedgerKind = "grant" | "charge" | "expiry";
export type LinkRequest = { hours?: number };
export type LinkSignIn = { key: string; password: string; browser?: boolean };
export type LoadStep = { at: string; submitted: number; peak_queued: number; mean_wait_s: number |
  null; longest_wait_s: number | null; card_seconds: number };
export type Message = { message: string; message_zh: string };
export type Mismatch = { output: string; index: number; position: number[]; inputs: Record<string,
  Value>; expected: Value; actual: Value; part?: string; unwritten?: boolean };
export type Mismatches = { first: Mismatch[]; worst: Mismatch[] };
export type NewToken = { id: number; name: string | null; kind: TokenKind; created_at: string;
  expires_at: string | null; used_at: string | null; current?: boolean; token: string };
export type NewUser = { name: string; display_name?: string; student_number?: string; role?: Role;
  card_hours?: number | "unlimited" };
export type NewWebhook = { secret: string; id: number; url: string; events: WebhookEvent[];
  created_at: string; pending: number };
export type Offer = { worker: string; backend: Backend; toolkits: string[]; socs: string[];
  chips?: Chip[] };
export type OperatorAttribute = { name: string; param_type?: string; type: string;
  default_value?: unknown };
export type OperatorDefinition = { op: string; language?: string; input_desc: OperatorTensor[];
  output_desc: OperatorTensor[]; attr?: OperatorAttribute[] };
export type OperatorTensor = { name: string; param_type?: string; format?: string[];
  type: string[] };
export type OutdatedProblem = { problem: string; title: string; title_zh: string; version: number;
  newest_version: number };
export type OwnExam = { id: string; title: string; title_zh: string; problems: string[];
  pass_mark: number; opens_at: string | null; closes_at: string | null; attempt_limit: number |
  null; group: string | null; backend: Backend | null; soc: string | null; state: ExamState;
  standing: Standing };
export type PasswordChange = { current_password?: string; password: string };
export type PasswordSignIn = { name: string; password: string; browser?: boolean };
export type Pipe = "S" | "V" | "M" | "MTE1" | "MTE2" | "MTE3" | "FIX";
export type Problem = { id: string; title: string; title_zh: string; default: boolean;
  version?: number; operator: string; statement: string; statement_zh: string; precision: string;
  forbidden_calls: string[]; starter: Record<string, string>; definition: OperatorDefinition;
  cases: ProblemCase[] };
export type ProblemAttribute = { name: string; type: AttributeKind; value: unknown };
export type ProblemCase = { name: string; hidden: boolean; weight: number; inputs: ProblemInput[];
  outputs: ProblemTensor[]; attributes: ProblemAttribute[]; max_us?: CaseTimeLimits };
export type ProblemChanges = { id: string; replaces: number; changed: boolean;
  grading_changes: boolean; differences: ProblemDifference[]; exams: AffectedExam[];
  leaving_leaderboards: number; returning_to_leaderboards: number; effects: Message[] };
export type ProblemCheck = { name: string; outcome: CheckOutcome; message: string;
  message_zh: string };
export type ProblemDifference = { part: string; message: string; message_zh: string };
export type ProblemDocument = { id: string; operator: OperatorDefinition; precision: string;
  divisor_offset: number; forbidden_calls: string[]; cases: ProblemCase[]; title: string;
  title_zh: string; default: boolean; copy_is_right: boolean; reference: string; statement: string;
  statement_zh: string; starter: Record<string, string>; version?: number };
export type ProblemFiles = Record<string, string>;
export type ProblemFolder = { files: ProblemFiles };
export type ProblemInput = { name: string; dtype: string; shape: number[]; range?: number[];
  parts?: InputPart[]; axis?: number; evenly?: boolean; values?: Value[]; tiling: boolean;
  writable?: boolean };
export type ProblemStanding = { problem: string; job: string | null; verdict: Verdict | null;
  score: number | null; source_sha256: string | null; backend: Backend | null; soc: string | null;
  attempts_used: number; attempts_pending: number; late: number; attempts_left: number | null };
export type ProblemSummary = { id: string; title: string; title_zh: string; default: boolean;
  version?: number; operator: string };
export type ProblemTally = { problem: string; attempted: number; attempts: number; passed: number;
  pass_rate: number | null };
export type ProblemTensor = { name: string; dtype: string; shape: number[] };
export type ProblemVersion = { version: number; author: string | null; author_display_name: string |
  null; restores: number | null; created_at: string };
export type Profile = { pipes: ProfilePipe[]; lines: ProfileLine[]; memory_bound_us: number | null;
  moved_bytes: number | null; trace?: string };
export type ProfileLine = { file: string | null; line: number | null; source?: string;
  operation: string; pipe: Pipe; calls: number | null; busy_us: number | null };
export type ProfilePipe = { core: CoreType; pipe: Pipe; busy_us: number | null; share: number };
export type ProgressReport = { stages?: Stage[]; log?: string; log_offset?: number };
export type PushTerms = { files: ProblemFiles; replaces?: ReplacedVersion };
export type PushedProblem = { id: string; version: number; changed: boolean };
export type Quota = { name: string; role: Role; display_name: string | null;
  student_number: string | null; disabled: boolean; has_password: boolean;
  card_seconds_used: number; card_seconds_left: number | null; card_seconds_reserved: number;
  rates: CardRates; items: LedgerEntry[]; next: string | null };
export type Refusal = { type: string; title: string; status: number; detail: string;
  detail_zh: string };
export type Regrade = { id: number; exam: string; title: string; title_zh: string; problem: string |
  null; state: RegradeState; created_at: string; jobs: number; finished: number; failed: number;
  skipped: number; changes: RegradeChanges | null; can_undo: boolean; outdated: OutdatedProblem[];
  failures: RegradeFailure[] };
export type RegradeChanges = { learners: LearnerEffect[]; certificates?: CertificateCounts;
  other_exams: ExamEffects[]; attempts: AttemptChange[] };
export type RegradeFailure = { name: string; display_name: string | null; problem: string;
  job: string; new_job: string; verdict: Verdict; message: string; message_zh: string };
export type RegradeRequest = { exam: string; problem?: string };
export type RegradeState = "running" | "ready" | "applied" | "dropped" | "undone";
export type RegradeSummary = { id: number; exam: string; title: string; title_zh: string;
  problem: string | null; state: RegradeState; created_at: string; jobs: number; finished: number;
  failed: number; skipped: number };
export type ReplacedVersion = number;
export type Replacement = { replaces?: ReplacedVersion };
export type RestoreTerms = { version?: number; replaces?: ReplacedVersion };
export type Result = { problem: string; job: string; verdict: Verdict; score: number };
export type Revocation = { reason?: string };
export type Role = "learner" | "instructor" | "admin" | "worker";
export type Roster = { encoding: string; rows: RosterRow[]; ignored_columns: IgnoredColumn[];
  dry_run: boolean; created: number; existing: number; faults: number };
export type RosterAction = "create" | "existing" | "fault";
export type RosterRow = { row: number; name: string | null; display_name: string | null;
  student_number: string | null; group: string | null; action: RosterAction; message?: string;
  message_zh?: string; url?: string; expires_at?: string };
export type Severity = "error" | "warning" | "hint";
export type SignInLink = { name: string; url: string; expires_at: string };
export type SignedCertificate = { format: "npupool-certificate-1"; id: string; learner: string;
  user: string; student_number: string | null; exam: string; title: string; title_zh: string;
  score: number; issued_at: string; submissions: CertifiedJob[]; public_key: string;
  signature: string };
export type SignedIn = { name: string; role: Role; display_name: string | null;
  student_number: string | null; disabled: boolean; has_password: boolean;
  card_seconds_used: number; card_seconds_left: number | null; token?: string;
  csrf_token?: string };
export type SimilarPair = { similarity: number; shared: number; left: Entrant; right: Entrant };
export type SimilarityPage = { items: SimilarPair[]; next: string | null; total: number };
export type SourceComparison = { similarity: number; shared: number; left: Entrant; right: Entrant;
  matches: SourceMatch[] };
export type SourceMatch = { left: SourceSpan; right: SourceSpan };
export type SourceSpan = { file: string; first_line: number; last_line: number };
export type SpaceNeed = "failed_attempt" | "attempt" | "certificate" | "unfinished";
export type Spread = { samples: number; min_us: number; max_us: number };
export type Stage = { name: StageKind; state: StageState; wall_ms?: number | null;
  gradings?: number; gradings_done?: number; checks?: ProblemCheck[] };
export type StageKind = "unpack" | "precheck" | "build" | "data" | "tile" | "run" | "compare" |
  "import" | "check";
export type StageState = "running" | "done" | "failed";
export type Standing = { name: string; display_name: string | null; student_number: string | null;
  state: ExamState; closes_at: string | null; attempt_limit: number | null; extra_attempts: number;
  extended_to: string | null; pass_mark: number; certificate: string | null;
  revoked_certificate: string | null; score: number; passed: boolean; problems: ProblemStanding[] };
export type Statistics = { queued: number; running: number; step_s: number; steps: LoadStep[] };
export type StopCause = "quota" | "precheck";
export type Storage = { user: string; user_display_name: string | null; limit_bytes: number | null;
  used_bytes: number; upload_bytes: number; artifact_bytes: number; workspace_bytes: number;
  jobs: JobFiles[]; workspaces: WorkspaceSummary[] };
export type Timing = "measured" | "estimated";
export type Token = { id: number; name: string | null; kind: TokenKind; created_at: string;
  expires_at: string | null; used_at: string | null; current?: boolean };
export type TokenKind = "token" | "sign_in" | "session" | "link";
export type TokenRequest = { name?: string; hours?: number };
export type UploadFacts = { operators: string[]; socs: string[]; problem?: string };
export type User = { name: string; role: Role; display_name: string | null; student_number: string |
  null; disabled: boolean; has_password: boolean; card_seconds_used: number;
  card_seconds_left: number | null };
export type UserChange = { display_name?: string; student_number?: string; role?: Role;
  disabled?: boolean };
export type Value = number | "nan" | "inf" | "-inf";
export type Verdict = "accepted" | "completed" | "wrong_answer" | "compile_error" |
  "runtime_error" | "time_limit" | "memory_limit" | "output_limit" | "invalid_submission" |
  "unsupported" | "cancelled" | "system_error";
export type VerdictTally = { verdict: Verdict; jobs: number; learners: number };
export type WaitReason = "turn" | "no_worker" | "running_limit" | "card_hours" | "older_attempt";
export type Waiting = { place: number; reason: WaitReason; message: string; message_zh: string };
export type Webhook = { id: number; url: string; events: WebhookEvent[]; created_at: string;
  pending: number };
export type WebhookEvent = "job.finished" | "certificate.issued";
export type WebhookRequest = { url: string; events?: WebhookEvent[] };
export type Worker = { name: string; state: WorkerState; backend: Backend; toolkits: string[];
  socs: string[]; chips: Chip[]; jobs: string[] };
export type WorkerState = "idle" | "busy" | "draining" | "drained" | "absent" | "forgotten";
export type Workspace = { id: string; name: string; problem: string | null; entry_count: number;
  bytes: number; last_job: string | null; busy_with: string | null; created_at: string;
  changed_at: string; entries: WorkspaceEntry[]; entry_limit: number; byte_limit: number };
export type WorkspaceEntry = { path: string; kind: EntryKind; version: string; bytes: number };
export type WorkspaceMove = { from: string; to: string };
export type WorkspaceSettings = { name?: string; problem?: string };
export type WorkspaceSummary = { id: string; name: string; problem: string | null;
  entry_count: number; bytes: number; last_job: string | null; busy_with: string | null;
  created_at: string; changed_at: string };

/** The Chinese for each name, by its type. Two types may word one name differently. */
export const CHINESE = {
  AttributeKind: { int: "整数", float: "浮点数", bool: "布尔值", string: "字符串", list_int: "整数列表",
    list_float: "浮点数列表", list_bool: "布尔值列表", list_list_int: "整数列表的列表" },
  Backend: { cpu: "CPU 模型", npu: "NPU 卡" },
  CertificateFate: { withdrawn: "失效", restored: "恢复有效", issued: "签发" },
  CertificateState: { valid: "有效", revoked: "已撤销", withdrawn: "已失效" },
  CheckOutcome: { passed: "通过", warning: "警告", failed: "失败" },
  CoreType: { cube: "矩阵核", vector: "矢量核" },
  DemandState: { passed: "通过", failed: "失败", not_reached: "未进行" },
  ExamState: { upcoming: "未开始", open: "进行中", closed: "已结束" },
  FindingKind: { compile: "编译", out_of_bounds: "越界访问", misaligned: "地址未对齐", misuse: "接口使用不当",
    local_memory_full: "片上内存不足", truncated_copy: "搬运被截断", uninitialized: "读取未初始化数据",
    unwritten_output: "输出未写入", missing_sync: "缺少同步", deadlock: "死锁", core_race: "核间竞争",
    queue_misuse: "队列使用不当", crash: "崩溃", precision: "精度", performance: "性能" },
  JobKind: { submit: "提交", build: "编译", test: "测试", exec: "命令", import: "导入", check: "验证" },
  JobState: { queued: "排队中", running: "运行中", finished: "已结束" },
  LedgerKind: { grant: "发放", charge: "扣费", expiry: "过期" },
  RegradeState: { running: "运行中", ready: "待确认", applied: "已应用", dropped: "已放弃", undone: "已撤销" },
  Role: { learner: "学员", instructor: "教师", admin: "管理员", worker: "工作节点" },
  Severity: { error: "错误", warning: "警告", hint: "提示" },
  StageKind: { unpack: "解包", precheck: "预检", build: "编译", data: "生成数据", tile: "切分", run: "运行",
    compare: "比对", import: "导入", check: "验证" },
  StageState: { running: "运行中", done: "完成", failed: "失败" },
  StopCause: { quota: "配额", precheck: "预检" },
  Timing: { measured: "实测", estimated: "估算" },
  TokenKind: { token: "令牌", sign_in: "npuctl 登录", session: "浏览器会话", link: "登录链接" },
  Verdict: { accepted: "通过", completed: "已完成", wrong_answer: "答案错误", compile_error: "编译错误",
    runtime_error: "运行错误", time_limit: "超出时间限制", memory_limit: "超出内存限制", output_limit: "超出输出限制",
    invalid_submission: "提交无效", unsupported: "暂不支持", cancelled: "已取消", system_error: "系统错误" },
  WorkerState: { idle: "空闲", busy: "忙碌", draining: "排空中", drained: "已排空", absent: "离线",
    forgotten: "已移除" },
};

export const UPLOAD_RULES = {"limit_mib": 128, "file_limit": 20000, "left_out": [{"name": ".git",
  "witness": null}, {"name": ".ipynb_checkpoints", "witness": null}, {"name": "__MACOSX",
  "witness": null}, {"name": "build_out", "witness": null}, {"name": "build",
  "witness": "CMakeCache.txt"}]};
