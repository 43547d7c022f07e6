package project_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

// A header may declare a variable for its statement. A change to anything else is easily missed there.
func TestNoIfOrSwitchHeaderChangesAVariable(t *testing.T) {
	files := token.NewFileSet()
	check := func(node ast.Node) bool {
		var header ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			header = statement.Init
		case *ast.SwitchStmt:
			header = statement.Init
		}
		assignment, assigns := header.(*ast.AssignStmt)
		if header != nil && (!assigns || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: move this out of the header", files.Position(header.Pos()))
		}
		return true
	}
	err := filepath.WalkDir(testenv.Root(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, check)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
