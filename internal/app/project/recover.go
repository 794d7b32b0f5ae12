package project

import "github.com/squall/squall/store"

// Recover is the function [Recover] for a project that is open.
func (p *Project) Recover(to string) (store.Report, error) { return p.store.Rescue(to) }
