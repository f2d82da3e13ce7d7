# Fish completion for automode, which lists its own commands and options.
complete -c automode -n __fish_use_subcommand -f -a '(SHELL=fish automode --generate-bash-completion)'
complete -c automode -n 'not __fish_use_subcommand' -a '(SHELL=fish automode (commandline -opc)[2] - --generate-bash-completion)'
