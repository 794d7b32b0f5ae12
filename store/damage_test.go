package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/store/internal/pages"
)

// A survey tries damaged copies of a furnished project, and counts how they fare.
type survey struct {
	file, backup []byte
	want         picture
	outcomes     map[string]int
}

func newSurvey(t *testing.T) *survey {
	v := &survey{outcomes: map[string]int{}}
	v.file, v.backup, v.want = furnished(t)
	t.Cleanup(func() { t.Log(v.outcomes) })
	return v
}

// try holds that a damaged file gives no wrong value, and that writing to it or rescuing it gives a sound one.
func (v *survey) try(t *testing.T, data []byte) {
	folder := t.TempDir()
	path := filepath.Join(folder, "harbour.squall")
	writeFile(t, path, data)
	v.outcomes[v.read(t, path)]++
	v.outcomes[v.rescue(t, path)]++
	wantBytes(t, path, data)

	writeFile(t, backupPath(path), v.backup)
	testkit.Must(Rescue(path, path+".whole"))
	testkit.Equal(t, lookAt(t, path+".whole"), v.want)
	testkit.OK(t, os.Remove(backupPath(path)))

	if s, err := Open(path, ReadWrite); err == nil {
		testkit.OK(t, edit(s, 99))
		testkit.OK(t, s.Close())
		checkIntegrity(t, path)
	} else if !errors.Is(err, ErrDamaged) {
		t.Fatal(err)
	}
	testkit.OK(t, os.RemoveAll(folder))
}

func (v *survey) read(t *testing.T, path string) (outcome string) {
	s, err := Open(path, ReadOnly)
	if err != nil {
		wantError(t, err, ErrDamaged, "squall recover")
		return "refused"
	}
	defer func() { testkit.OK(t, s.Close()) }()
	got, err := look(s)
	for name, value := range got {
		if value != v.want[name] {
			t.Fatalf("wrong value for %s", name)
		}
	}
	if err != nil {
		wantError(t, err, ErrDamaged, "is unreadable")
		wantError(t, s.Verify(), ErrDamaged, "")
		return "opened, with the damage named"
	}
	testkit.Equal(t, got, v.want)
	return "opened whole"
}

func (v *survey) rescue(t *testing.T, path string) (outcome string) {
	report, err := Rescue(path, path+".rescued")
	if err != nil {
		wantError(t, err, ErrDamaged, "beyond rescue")
		return "no rescue without the backup"
	}
	checkIntegrity(t, path+".rescued")
	if len(report.Lost) == 0 {
		testkit.Equal(t, lookAt(t, path+".rescued"), v.want)
		return "rescued whole"
	}
	s := testkit.Must(Open(path+".rescued", ReadOnly))
	defer func() { testkit.OK(t, s.Close()) }()
	status := s.Status()
	testkit.Equal(t, status.Current.World, world(status.Step))
	return "rescued, with losses named"
}

func (v *survey) truncate(t *testing.T, every int) {
	for size := pages.Size; size < len(v.file); size += every {
		t.Run(fmt.Sprint(size), func(t *testing.T) { v.try(t, v.file[:size]) })
	}
}

// flip changes one bit at a time, within the first span bytes of a page.
func (v *survey) flip(t *testing.T, count, span int) {
	random := rand.New(rand.NewPCG(3, uint64(span)))
	var starts []int
	for at := 0; at < len(v.file); at += pages.Size {
		if span == pages.Size || v.file[at+7]|v.file[at+6] == 0 { // Only a page's header starts with so small a number.
			starts = append(starts, at)
		}
	}
	for range count {
		at, bit := starts[random.IntN(len(starts))]+random.IntN(span), random.IntN(8)
		data := slices.Clone(v.file)
		data[at] ^= 1 << bit
		t.Run(fmt.Sprint(at, ".", bit), func(t *testing.T) { v.try(t, data) })
	}
}

func TestTruncation(t *testing.T) { newSurvey(t).truncate(t, 3*pages.Size) }

func TestBitFlips(t *testing.T) {
	v := newSurvey(t)
	v.flip(t, 15, pages.Size)
	v.flip(t, 25, 80)
}

func TestAPageThatForgetsItsLastRecord(t *testing.T) {
	v := newSurvey(t)
	for at := 2 * pages.Size; at < len(v.file); at += pages.Size {
		if data := slices.Clone(v.file); int(data[at]) == at/pages.Size && data[at+10] > 1 {
			data[at+10]-- // its count
			v.try(t, data)
		}
	}
}

// spoil damages every copy of some text in a file.
func spoil(t *testing.T, path, text string) []byte {
	data := testkit.Must(os.ReadFile(path))
	if !bytes.Contains(data, []byte(text)) {
		t.Fatalf("%q is not in the file", text)
	}
	data = bytes.ReplaceAll(data, []byte(text), make([]byte, len(text)))
	writeFile(t, path, data)
	return data
}

func TestDamagedHistoryDoesNotBlockASoundWorld(t *testing.T) {
	project, _, _ := furnished(t)
	path := tempPath(t)
	writeFile(t, path, project)
	original := spoil(t, path, `"Edit 20"`)

	s := open(t, path, ReadWrite)
	wantWorlds(t, s, 60, 50)
	_, err := s.History()
	wantError(t, err, ErrDamaged, "step 20 of the history")
	wantError(t, s.Verify(), ErrDamaged, "the history up to step 20")
	testkit.Equal(t, testkit.Must(s.Rescue(path+"2")).Lost, []string{"the history up to step 20"})
	wantWorlds(t, open(t, path+"2", ReadOnly), 60, 50)
	wantBytes(t, path, original)

	testkit.OK(t, edit(s, 99))
	notice := strings.Join(s.Status().Notices, "")
	if !strings.Contains(notice, "Lost: the history up to step 20") || !strings.Contains(notice, path+".damaged") {
		t.Errorf("the notice is %q", notice)
	}
	wantBytes(t, path+".damaged", original)
	testkit.OK(t, s.Jump(20, nil))
	wantWorlds(t, s, 20, 50)
	testkit.OK(t, s.Verify())
}

func TestALostAssetIsReportedOnceAndCanBePutAgain(t *testing.T) {
	project, _, _ := furnished(t)
	path, sound := tempPath(t), noise(2, 3000)
	writeFile(t, path, project)
	spoil(t, path, string(sound[:16]))
	testkit.Equal(t, testkit.Must(Rescue(path, path+"2")).Lost, []string{"the asset rain.wav"})

	s := open(t, path+"2", ReadWrite)
	testkit.OK(t, s.Verify())
	_, err := s.Asset(BlobOf(sound))
	wantError(t, err, ErrDamaged, "import it again")
	testkit.Must(s.PutAsset(sound))
	testkit.OK(t, s.Compact())
	testkit.Equal(t, testkit.Must(s.Asset(BlobOf(sound))), sound)
}

func TestADamagedHeaderNeverDropsTheLastEditSilently(t *testing.T) {
	project, _, want := furnished(t)
	for page := range 2 {
		path, data := tempPath(t), slices.Clone(project)
		data[page*pages.Size+40] ^= 1
		writeFile(t, path, data)
		_, err := Open(path, ReadWrite)
		wantError(t, err, ErrDamaged, "latest change")
		testkit.Equal(t, testkit.Must(Rescue(path, path+"2")).Lost, nil)
		testkit.Equal(t, lookAt(t, path+"2"), want)
	}
}

func TestRescueRebuildsTheWorldFromTheHistory(t *testing.T) {
	s, path := create(t)
	editAll(t, s, 1, 40)
	testkit.OK(t, s.Compact())
	testkit.OK(t, errors.Join(s.Close(), os.Remove(backupPath(path))))
	damaged := tempPath(t)
	writeFile(t, damaged, testkit.Must(os.ReadFile(path)))
	spoil(t, damaged, fmt.Sprint(`"setting40": `, 40*7919*40))
	_, err := Open(damaged, ReadOnly)
	wantError(t, err, ErrDamaged, "the current world")
	testkit.Equal(t, testkit.Must(Rescue(damaged, damaged+"2")), Report{Steps: 40})
	testkit.Equal(t, lookAt(t, damaged+"2"), lookAt(t, path))
}

func TestRescueFallsBackOnTheBackup(t *testing.T) {
	_, backup, want := furnished(t)
	path := tempPath(t)
	writeFile(t, backupPath(path), backup)
	_, err := Open(path, ReadWrite)
	wantError(t, err, ErrMissing, "from its backup")
	testkit.Equal(t, testkit.Must(Rescue(path, path+"2")).Lost, []string{"any changes after step 60"})
	testkit.Equal(t, lookAt(t, path+"2"), want)
	_, err = Rescue(path, path+"2")
	wantError(t, err, os.ErrExist, "")
}

func TestRescueIgnoresTheBackupOfAnotherProject(t *testing.T) {
	_, backup, _ := furnished(t)
	s, path := create(t)
	testkit.OK(t, errors.Join(edit(s, 7), s.Close()))
	writeFile(t, backupPath(path), backup)
	testkit.Must(Rescue(path, path+"2"))
	wantWorlds(t, open(t, path+"2", ReadOnly), 7, 0)
}

func TestRescueIgnoresABackupThatIsAheadOfARestoredCopy(t *testing.T) {
	s, path := create(t)
	testkit.OK(t, edit(s, 1))
	older := testkit.Must(os.ReadFile(path))
	testkit.OK(t, errors.Join(edit(s, 2), s.Close()))
	writeFile(t, path, older)
	testkit.Equal(t, testkit.Must(Rescue(path, path+"2")), Report{Steps: 1})
	wantWorlds(t, open(t, path+"2", ReadOnly), 1, 0)
}
