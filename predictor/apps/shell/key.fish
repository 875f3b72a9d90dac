# F7 corrects the quoted text at the cursor. Fields end with NUL, which no line can hold.
function predictor_correct
    set -l cursor (commandline --cursor)
    # `commandline` adds a line break, and a pattern keeps those that belong to the line.
    commandline | read --null --local line
    string match --quiet --regex -- "(?s)\A(?<before>.{$cursor})(?<after>.*)\n\z" $line
    or return

    # Messages go below the line. A repaint starts as far up as the cursor was from the top.
    set -l prompt (fish_prompt | string collect)
    set -l above (__predictor_rows "$prompt$before")
    string repeat --no-newline --count (math (__predictor_rows "$prompt$before$after") - $above + 1) \n
    set -l fields (printf '%s\0' "$before" "$after" | command @COMMAND@ | string split0)
    if test (count $fields) -eq 3
        commandline --replace -- "$fields[1]$fields[2]"
        commandline --cursor (string length -- "$fields[1]")
        printf '%s\n' $fields[3]
    end
    string repeat --no-newline --count (math $above - 1) \n
    commandline --function repaint
end

function __predictor_rows --description 'How many rows of the terminal a text takes'
    set -l rows 0
    for width in (string length --visible -- $argv)
        set rows (math "$rows + 1 + floor($width / $COLUMNS)")
    end
    echo $rows
end

if string match --quiet '3.*' $version
    bind \e\[18~ predictor_correct
    bind --mode insert \e\[18~ predictor_correct
else
    bind f7 predictor_correct
    bind --mode insert f7 predictor_correct
end
