from polarity_assets.queries.evaluation import published_evaluation
from polarity_assets.warehouse.connections import publish, reading, writing
from polarity_assets.warehouse.schema import FORMAT_VERSION
from polarity_assets_tests.given import given_news

BACK_TO_VERSION_1 = """
    ALTER TABLE binned_corpus ADD square_sum DOUBLE DEFAULT 1;
    ALTER TABLE binned_corpus ALTER square_sum DROP DEFAULT;
    ALTER TABLE binned_corpus ALTER square_sum SET NOT NULL;
    DROP TABLE settled_sums;
    DELETE FROM partitions WHERE asset = 'settled_sums';
    UPDATE store_format SET version = 1"""


def test_a_version_1_home_is_read_as_it_is_and_migrated_by_its_next_writer(market_home, build_home):
    build_home(market_home)
    with writing(market_home) as con:
        news = con.sql("FROM news").fetchall()
        con.execute(BACK_TO_VERSION_1)
        publish(con, market_home)
    with reading(market_home) as con:
        assert published_evaluation(market_home, con).rows

    with writing(market_home) as con:
        given_news(con, ("MADE-VELADYNE", "2023-03-14", "Late recall"))
    build_home(market_home)
    with reading(market_home) as con:
        assert con.sql("FROM store_format").fetchall() == [(FORMAT_VERSION,)]
        assert set(con.sql("FROM news").fetchall()) > set(news)
