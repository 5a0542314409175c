#compdef ratecheck
# Tab completion of ratecheck for zsh.
_ratecheck() {
	local -a candidates
	candidates=(${(f)"$(ratecheck completion --words -- "${(@)words[2,CURRENT]}")"})
	if [[ $candidates[1] == :files ]]; then
		_files
	else
		compadd -a candidates
	fi
}

if [[ $funcstack[1] == _ratecheck ]]; then
	_ratecheck "$@" # loaded from fpath
else
	compdef _ratecheck ratecheck
fi
