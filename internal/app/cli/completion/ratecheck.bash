# shellcheck shell=bash
# Tab completion of ratecheck for bash.
_ratecheck() {
	local word words=() candidate
	# bash splits --bound=fv at the equals sign.
	for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
		[[ $word == = ]] || words+=("$word")
	done
	[[ $word == = ]] && words+=("")

	COMPREPLY=()
	while IFS= read -r candidate; do
		if [[ $candidate == :files ]]; then
			compopt -o default 2>/dev/null
		else
			COMPREPLY+=("$candidate")
		fi
	done < <(ratecheck completion --words -- "${words[@]}")
}
complete -F _ratecheck ratecheck
