"""From an empty browser to a certificate, against the real server and worker."""

import re

from support.browser import PASSWORD
from support.edits import KERNEL
from support.paths import PROBLEMS

FAULTY = "DataCopy(x, xGlobal[offset + count], count);"
MENDED = "DataCopy(x, xGlobal[offset], count);"
# What the learner writes in place of the starter's TODO comments.
EDITS = {
    "Point xGlobal": """length = totalLength;
        xGlobal.SetGlobalBuffer((__gm__ half *)x, length);
        yGlobal.SetGlobalBuffer((__gm__ half *)y, length);
        pipe.InitBuffer(inputQueue, BUFFER_NUM, 2048 * sizeof(half));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, 2048 * sizeof(half));""",
    "Call CopyIn": """for (uint32_t offset = 0; offset < length; offset += 2048) {
            CopyIn(offset, 2048);
            Compute(2048);
            CopyOut(offset, 2048);
        }""",
    "Copy a tile": f"""LocalTensor<half> x = inputQueue.AllocTensor<half>();
        {FAULTY}
        inputQueue.EnQue(x);""",
    "Compute y": """LocalTensor<half> x = inputQueue.DeQue<half>();
        LocalTensor<half> y = outputQueue.AllocTensor<half>();
        Exp(y, x, count);
        Muls(x, x, half(-1), count);
        Exp(x, x, count);
        Sub(y, y, x, count);
        Muls(y, y, half(0.5), count);
        outputQueue.EnQue(y);
        inputQueue.FreeTensor(x);""",
    "Copy the result": """LocalTensor<half> y = outputQueue.DeQue<half>();
        DataCopy(yGlobal[offset], y, count);
        outputQueue.FreeTensor(y);""",
}


def filled_in_starter():
    source = (PROBLEMS / "sinh/starter" / KERNEL).read_text()
    for start, code in EDITS.items():
        source = re.sub(f"// TODO: {start}.*\n.*", code, source)
    return source.replace("TPipe pipe;", "TPipe pipe;\n    uint32_t length;")


def test_a_learner_joins_mends_a_fault_passes_and_opens_the_certificate(browser, editor, pool):
    browser.open(pool.admin.post("admin/invites", {}).expect(201)["url"])
    browser.fill({"User name": "liming", "New password": PASSWORD, "Full name": "李明"})
    browser.survey("join")
    browser.click("Join")
    browser.click("Hyperbolic sine")
    browser.click("Open in a workspace")
    browser.see("TODO: Point xGlobal")
    editor.paste(KERNEL, filled_in_starter())

    browser.click("Practice")
    browser.see("Runtime error")
    assert editor.faulty_line() == FAULTY
    assert "Out of bounds" in editor.marked_findings()
    browser.survey("workspace-fault")

    editor.faulty_line()
    editor.retype_line(MENDED)
    browser.click("Submit")
    browser.see("Accepted")
    browser.click("Open the certificate")
    browser.until(lambda: "/certificates/" in browser.driver.current_url)
    browser.see("李明", "Ascend C operator development")
    browser.screenshot("certificate")
    certificate = pool.anonymous.get("certificates/" + browser.driver.current_url.split("/")[-1])
    assert (certificate.json["state"], certificate.json["signed"]["user"]) == ("valid", "liming")
