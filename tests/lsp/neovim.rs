//! A real Neovim, set up as the docs say. `NVIM` is its path.

use crate::support::{Workspace, read, talk};

/// It fixes the slip, renames across the import, formats, saves, and reports on the rest.
const SESSION: &str = r#"
vim.cmd.edit("jeu.algo")
local function wait(what, test) assert(vim.wait(60000, test, 10), what) end
local function has(text) return function() return vim.fn.search(text, "nw") > 0 end end
wait("no error", function() return #vim.diagnostic.get(0) == 1 end)
local error = vim.diagnostic.get(0)[1]
io.write(error.message:match("[^\n]*"), "\n")
vim.api.nvim_win_set_cursor(0, { error.lnum + 1, error.col })
vim.lsp.buf.code_action({ apply = true })
wait("no fix", function() return #vim.diagnostic.get(0) == 0 end)
vim.lsp.buf.rename("doublé")
wait("no rename", has("doublé"))
vim.lsp.buf.format({ timeout_ms = 60000 })
vim.fn.search("doublé", "cw")
local function colour() return (vim.lsp.semantic_tokens.get_at_pos() or {})[1] end
wait("no colour", function() vim.cmd.redraw() return colour() and colour().type == "function" end)
vim.cmd("silent wall")
vim.lsp.buf.definition()
wait("no jump", function() return vim.fn.expand("%:t") == "outils.algo" end)
io.write(vim.fn.expand("<cword>"), "\n")
"#;

#[test]
#[ignore = "needs Neovim"]
fn a_session_in_neovim() {
    let docs = read("docs/editors.md");
    let setup = docs
        .split("```lua")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let workspace = Workspace::new()
        .and("session.lua", format!("{setup}{SESSION}"))
        .and(
            "outils.algo",
            "fonction deux_fois(n)\r\n  retourner 2 * n\r\nfin\r\n",
        )
        .and(
            "jeu.algo",
            "importer \"outils.algo\"\nsi 1<2 alors\nécrire \"😀é\", deux_foix(21)\nfsi\n",
        );
    let mut nvim = workspace.command(&std::env::var("NVIM").unwrap());
    let said = talk(nvim.args(["--clean", "-l", "session.lua"]), "");
    assert_eq!(said.code, Some(0), "{said:?}");
    assert!(
        said.out.contains("« deux_foix »") && said.out.ends_with("\ndoublé\n"),
        "{said:?}"
    );
    assert_eq!(
        workspace.read("jeu.algo"),
        "importer \"outils.algo\"\nsi 1 < 2 alors\n  écrire \"😀é\", doublé(21)\nfsi\n"
    );
    assert_eq!(
        workspace.read("outils.algo"),
        "fonction doublé(n)\r\n  retourner 2 * n\r\nfin\r\n"
    );
}
