// Command apicheck lists the changes to a module's public API that would break
// a program written against a release, and fails if there are any.
//
//	apicheck DIR RELEASE...   compares the module in DIR with stored releases
//	apicheck -w DIR RELEASE   stores the API of the module in DIR
//
// The comparison is apidiff's. Its own command compares package by package, and
// so reports a break when a type moves and leaves an alias behind. Here it is
// given the whole module as one package, within which it follows aliases.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	write := flag.Bool("w", false, "store the API in place of comparing it")
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: apicheck [-w] DIR RELEASE...")
	}
	action := check
	if *write {
		action = store
	}
	for _, release := range flag.Args()[1:] {
		if err := action(flag.Arg(0), release); err != nil {
			log.Fatalf("%s: %v", release, err)
		}
	}
}

func check(dir, release string) error {
	stored, err := os.ReadFile(release)
	if err != nil {
		return err
	}
	exported, err := export(dir)
	if err != nil {
		return err
	}
	released, err1 := decode(stored)
	current, err2 := decode(exported)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	var breaks strings.Builder
	if err := apidiff.Changes(released, current).TextIncompatible(&breaks, false); err != nil {
		return err
	}
	if breaks.Len() > 0 {
		return fmt.Errorf("these changes break programs written against it:\n%s", &breaks)
	}
	fmt.Printf("%s: nothing breaks\n", release)
	return nil
}

func store(dir, release string) error {
	exported, err := export(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(release, exported, 0o666)
}

// export returns a module's API as gzipped export data, without file names.
func export(dir string) ([]byte, error) {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: mode}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the module does not compile")
	}
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	err = errors.Join(gcexportdata.Write(zipped, token.NewFileSet(), merge(loaded)), zipped.Close())
	return data.Bytes(), err
}

func decode(exported []byte) (*types.Package, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(exported))
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(unzipped, token.NewFileSet(), map[string]*types.Package{}, "api")
}

// merge moves the declarations of all packages into one, under names such as
// Load@mazes. Those of commands and internal packages become unexported.
func merge(loaded []*packages.Package) *types.Package {
	api := types.NewPackage("api", "api")
	for _, p := range loaded {
		prefix, suffix := "", "@"+strings.TrimPrefix(p.PkgPath, p.Module.Path+"/")
		if p.Name == "main" || strings.Contains(p.PkgPath+"/", "/internal/") {
			prefix = "_"
		}
		for _, name := range p.Types.Scope().Names() {
			merged := prefix + name + suffix
			switch object := p.Types.Scope().Lookup(name).(type) {
			case *types.TypeName: // changed in place, because other declarations point to it
				*object = *types.NewTypeName(token.NoPos, api, merged, object.Type())
				api.Scope().Insert(object)
			case *types.Func:
				api.Scope().Insert(types.NewFunc(token.NoPos, api, merged, object.Signature()))
			case *types.Const:
				api.Scope().Insert(types.NewConst(token.NoPos, api, merged, object.Type(), object.Val()))
			case *types.Var:
				api.Scope().Insert(types.NewVar(token.NoPos, api, merged, object.Type()))
			}
		}
	}
	return api
}
