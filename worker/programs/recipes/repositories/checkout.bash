# shellcheck shell=bash
# Every command in a checkout starts with this. On a card, the repository's build takes what it
# would download from the staged copies, which another user owns.
export NPUPOOL_DOWNLOADS=/opt/npupool-downloads
if [ "$NPUPOOL_BACKEND" = npu ]; then
    printf '[url "file://%s/"]\ninsteadOf = https://gitcode.com/cann/\n[safe]\ndirectory = *\n' \
        "$NPUPOOL_DOWNLOADS" >"$HOME/.gitconfig"
fi
