# F7 corrects the quoted text at the cursor. Fields end with NUL.
predictor_correct() {
    emulate -L zsh
    local reply="$(printf '%s\0' "$LBUFFER" "$RBUFFER" "$PREBUFFER" | command @COMMAND@)"
    local -a fields=("${(@0)reply}")
    if (( $#fields == 4 )); then
        zle split-undo
        LBUFFER=$fields[1] RBUFFER=$fields[2]
        zle -M -- "$fields[3]"
    else
        zle -I  # an error has been printed, so the line is drawn again below it
    fi
}

zle -N predictor_correct
bindkey -M emacs '\e[18~' predictor_correct
bindkey -M viins '\e[18~' predictor_correct
bindkey -M vicmd '\e[18~' predictor_correct
