/** Words for the requests that the audit log records. */
import { say } from "../../lib/language";

/** By method and path. A "*" stands for the name or id of what was acted on. */
const ACTS: Record<string, [string, string]> = {
  "POST /admin/users": ["Add a user", "添加用户"],
  "PATCH /admin/users/*": ["Change a user", "修改用户"],
  "POST /admin/users/*/link": ["Make a sign-in link", "生成登录链接"],
  "POST /admin/users/*/tokens": ["Make a token", "创建令牌"],
  "DELETE /tokens/*": ["Revoke a token", "撤销令牌"],
  "POST /admin/grants": ["Grant card-hours", "发放卡时"],
  "POST /admin/groups": ["Change a group", "修改分组"],
  "POST /admin/roster": ["Import a roster", "导入名单"],
  "POST /admin/invites": ["Make an invite", "创建邀请"],
  "DELETE /admin/invites/*": ["Revoke an invite", "撤销邀请"],
  "POST /admin/workers/*/drain": ["Drain a worker", "排空工作节点"],
  "POST /admin/workers/*/resume": ["Resume a worker", "恢复工作节点"],
  "POST /admin/workers/*/forget": ["Forget a worker", "移除工作节点"],
  "POST /admin/webhooks": ["Add a webhook", "添加 webhook"],
  "DELETE /admin/webhooks/*": ["Remove a webhook", "删除 webhook"],
  "POST /admin/webhooks/*/ping": ["Try a webhook", "测试 webhook"],
  "POST /admin/exams": ["Add an exam", "创建考试"],
  "PATCH /admin/exams/*": ["Change an exam", "修改考试"],
  "DELETE /admin/exams/*": ["Delete an exam", "删除考试"],
  "POST /admin/exams/*/extensions": ["Give an extension", "延时或增加次数"],
  "POST /admin/exam-changes/*/undo": ["Undo a change to an exam", "撤销对考试的修改"],
  "POST /admin/regrades": ["Start a regrade", "开始重评"],
  "POST /admin/regrades/*/apply": ["Apply a regrade", "应用重评"],
  "POST /admin/regrades/*/drop": ["Drop a regrade", "放弃重评"],
  "POST /admin/regrades/*/undo": ["Undo a regrade", "撤销重评"],
  "POST /admin/certificate-key": ["Replace the certificates' key", "更换证书密钥"],
  "POST /admin/certificates/*/revoke": ["Revoke a certificate", "撤销证书"],
  "POST /admin/certificates/*/restore": ["Restore a certificate", "恢复证书"],
  "PUT /admin/problems/*": ["Publish a problem", "发布题目"],
  "POST /admin/problems/*/changes": ["Compare a folder with a problem", "比较文件夹与题目"],
  "POST /admin/problems/*/restore": ["Restore a problem's version", "恢复题目的版本"],
  "POST /admin/problems/*/drafts": ["Check a problem's draft", "验证题目草稿"],
  "POST /admin/drafts/*/publish": ["Publish a draft", "发布草稿"],
  "DELETE /admin/drafts/*": ["Discard a draft", "丢弃草稿"],
  "POST /admin/jobs/*/replay": ["Replay a job", "重放作业"],
  "POST /jobs/cancel": ["Cancel a user's jobs", "批量取消作业"],
  "POST /jobs/*/cancel": ["Cancel a job", "取消作业"],
};

/** Takes a request such as "POST /admin/grants". */
export function nameAct(request: string): string | undefined {
  const act = Object.entries(ACTS).find(([pattern]) =>
    new RegExp(`^${pattern.replace("*", "[^/]+")}$`).test(request),
  );
  return act && say(...act[1]);
}
