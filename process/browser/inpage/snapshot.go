package inpage

import (
	"context"
	"errors"
	"strings"
)

// Room says how many characters of each part of a Snapshot are wanted.
type Room struct{ Tree, Text, Markup int }

// A Snapshot is what a page shows. A part that is not whole is at least as long as its Room.
type Snapshot struct {
	URL, Title         string
	Tree, Text, Markup string
	// Cut says that the page goes on after the Tree.
	Cut    bool
	Frames []string
}

// Snapshot reads the page, or only the element that scope names, with the frames in it.
func (p *Page) Snapshot(ctx context.Context, scope Query, room Room) (s Snapshot, err error) {
	read := func(e *Element) (err error) {
		if s, err = e.frame.snapshot(ctx, e.Ref, room); err != nil {
			return err
		}
		if room.Markup > 0 {
			if err := e.call(ctx, &s.Markup, "markup", room.Markup); err != nil {
				return err
			}
		}
		return e.frame.fill(ctx, &s, room, new(maxFrames))
	}
	if scope != (Query{}) {
		_, err = p.await(ctx, scope, read)
		return s, err
	}
	err = retry(ctx, func() error {
		top, err := p.top(ctx)
		if err != nil {
			return err
		}
		return read(&Element{frame: top})
	})
	return s, err
}

func (f *frame) snapshot(ctx context.Context, ref string, room Room) (s Snapshot, err error) {
	if err = f.openClosedRoots(ctx); err == nil {
		err = f.call(ctx, &s, "snapshot", ref, room.Tree, room.Text)
	}
	return s, err
}

// fill puts the content of s's frames in the places that the script marked, for up to left frames.
func (f *frame) fill(ctx context.Context, s *Snapshot, room Room, left *int) error {
	for _, ref := range s.Frames {
		mark := "\x00" + ref + "\x00"
		inTree, inText := strings.Index(s.Tree, mark), strings.Index(s.Text, mark)
		if inTree < 0 && inText < 0 {
			continue
		}
		inner := Snapshot{Tree: "(not read: observe this frame by its ref)"}
		// What lies beyond the room would be cut in any case. A character is up to 3 bytes.
		if wanted := inTree >= 0 && inTree < 3*room.Tree || inText >= 0 && inText < 3*room.Text; wanted && *left > 0 {
			*left--
			var child *frame
			err := f.inside(ctx, ref, func(ctx context.Context, in *frame) (err error) {
				child = in
				inner, err = in.snapshot(ctx, "", room)
				return err
			})
			if errors.Is(err, errNoAnswer) {
				inner, err = Snapshot{Tree: "(" + err.Error() + ")"}, nil
			} else if err == nil {
				err = child.fill(ctx, &inner, room, left)
			}
			if err != nil {
				return err
			}
		}
		if inTree >= 0 {
			indent := s.Tree[strings.LastIndexByte(s.Tree[:inTree], '\n')+1 : inTree]
			s.Tree = strings.Replace(s.Tree, mark, strings.ReplaceAll(inner.Tree, "\n", "\n"+indent), 1)
		}
		s.Text = strings.Replace(s.Text, mark, inner.Text, 1)
		s.Cut = s.Cut || inner.Cut
	}
	// The room may have ended within a mark.
	s.Tree, _, _ = strings.Cut(s.Tree, "\x00")
	s.Text, _, _ = strings.Cut(s.Text, "\x00")
	return nil
}
