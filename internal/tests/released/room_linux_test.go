package released

import (
	"bytes"
	"testing"

	"github.com/squall/squall/internal/tests/postgres"
)

func TestMain(m *testing.M) {
	defer postgres.Remove()
	m.Run()
}

func TestRoomDatabaseOpensWhole(t *testing.T) {
	database := postgres.Restore(t, bytes.NewReader(read(t, unpack(t, "harbour.sql"))))
	checkRoom(t, "room-database.json", serve(t, "--database", database))
}
