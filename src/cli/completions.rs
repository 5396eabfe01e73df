//! `thigmo completions`

use clap_complete::Shell;

use crate::error::Result;

const EXAMPLES: &str = r#"Examples:
  # Do one of these once, then open a new terminal. zsh needs its compinit.
  echo 'eval "$(thigmo completions bash)"' >> ~/.bashrc
  echo 'eval "$(thigmo completions zsh)"' >> ~/.zshrc
  # For fish, put this file in ~/.config/fish/completions
  thigmo completions fish > thigmo.fish
  # For PowerShell, load this file from your profile
  thigmo completions powershell > thigmo.ps1"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn print(args: &Args, mut program: clap::Command) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "thigmo", &mut script);
    super::say(String::from_utf8_lossy(&script).trim_end())
}
