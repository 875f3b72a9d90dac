# F7 corrects the quoted text at the cursor. Fields end with NUL, which no line can hold.
predictor_correct() {
    local before=${READLINE_LINE:0:READLINE_POINT} after=${READLINE_LINE:READLINE_POINT} fields=()
    # `declare -p` quotes the fields. Reading them from <(...) would change the person's $!.
    eval "$(printf '%s\0' "$before" "$after" | command @COMMAND@ |
        { mapfile -td '' fields; declare -p fields; })"
    if (( ${#fields[@]} == 3 )); then
        READLINE_LINE=${fields[0]}${fields[1]}
        READLINE_POINT=${#fields[0]}
        printf '%s\n' "${fields[2]}" >&2
    fi
}

if [[ -o emacs || -o vi ]]; then
    bind -m emacs -x '"\e[18~": predictor_correct'
    bind -m vi-insert -x '"\e[18~": predictor_correct'
    bind -m vi-command -x '"\e[18~": predictor_correct'
fi
