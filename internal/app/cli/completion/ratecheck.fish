# Tab completion of ratecheck for fish.
function __ratecheck_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l candidates (ratecheck completion --words -- $words[2..] "$word")
    if test "$candidates[1]" = :files
        __fish_complete_path "$word"
    else
        string join \n -- $candidates
    end
end
complete -c ratecheck -f -a '(__ratecheck_complete)'
